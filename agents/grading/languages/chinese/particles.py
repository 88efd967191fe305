"""的 where 地 belongs. This takes the dictionary, where the rules in usage.rules take only lists."""

import re
from collections.abc import Iterator, Mapping, Sequence

from agents.grading.languages.chinese.lexicon import part_of_speech
from agents.grading.languages.slips import LanguageSlip

Lists = Mapping[str, list[str]]

_REDOUBLED = re.compile(r"(.)\1(.)\2|.(.)\3|一(.)[一又]一?\4")
_ACTION_GOES_ON = re.compile("[了着]|[起下出过上进回][来去]|自己|[我你他她它]们?[。，！的]|一[下会番]")
_SPEAKS = re.compile("(?:[对跟向朝冲][^，。的]{1,4})?(?:[说问喊笑]|回答|告诉)")
_LEAD = re.compile(
    "(?:[我你他她它]们?|大家|[要会能就都也还正便却才又总]|应该|可以|总是|必须|正在|开始|学会|如何|得以|下心来"
    "|在[^，。的]{1,6}[里上中边])"
    "(?:很|非常|十分|更加?)?$"
)
_MAKES_A_NOUN = re.compile("[经通]过|(?<!总)是|有")
_AFTER_A_SUBJECT = ("是", "让", "使", "令", "很", "非常", "态度", "精神", "方法", "环境", "氛围", "习惯", "能力")


def find_adverbial_slips(text: str, words: Sequence[tuple[int, str]], lists: Lists) -> Iterator[LanguageSlip]:
    """Finds 的 between a manner and its action, as in 高兴的跳了起来."""
    ending_at = {start + len(word): word for start, word in words}
    starting_at = dict(words)
    for particle in re.finditer("的", text):
        at = particle.start()
        manner = _manner(text[max(0, at - 4) : at], ending_at.get(at, ""), lists)
        action = starting_at.get(at + 1, "")
        before = text[max(0, at - 12) : at - len(manner)]
        if manner and action and _is_acted(before, manner, action, text[at + 1 : at + 12], lists):
            yield LanguageSlip(at - len(manner), at + 1, "zh.de_adverb", manner + "地")


def _manner(before: str, word: str, lists: Lists) -> str:
    """Returns the end of `before` if it can say how something is done."""
    for ending in (before, before[-3:], before[-2:]):
        idiom = len(ending) == 4 and (_REDOUBLED.fullmatch(ending) or part_of_speech(ending) == "i")
        if idiom or ending in lists["MANNER"] or ending in lists["ONLY_ADVERB"]:
            return ending
    return word if len(word) > 1 and part_of_speech(word) in ("z", "ad", "a") else ""


def _is_acted(before: str, manner: str, action: str, after: str, lists: Lists) -> bool:
    """Most verbs can be nouns too, as in 经过认真的思考, so it takes a second sign that this one is a verb."""
    rest, part = after[len(action) :], part_of_speech(action)
    is_verb = part in ("v", "vn") and action not in lists["ALSO_NOUN"] and action[0] not in "是有"
    if part_of_speech(manner) == "a" and manner not in lists["MANNER"]:
        # Any adjective may stand for a thing, as in 重要的放在前面.
        return is_verb and len(action) > 1 and bool(re.match(r"[了着]\w", rest)) and not _MAKES_A_NOUN.search(before)
    if action[0] in lists["ACTION"] and action[1:2] in "着了到起出进向过上下回开住道完给泪":
        return not rest.startswith("的")
    if is_verb and _ACTION_GOES_ON.match(rest):
        return True
    if manner in lists["ONLY_ADVERB"]:
        return not _MAKES_A_NOUN.search(before[-6:]) and (is_verb or action[0] in lists["ACTION"] or len(action) == 1)
    if manner not in lists["MANNER"]:
        return False
    if action in ("把", "向", "朝", "从", "往", "向前", "往前", "向上", "向着", "朝着") or (
        _SPEAKS.match(after) and not part.startswith("n")
    ):
        return True
    led = _LEAD.search(before) and not _MAKES_A_NOUN.search(before[-8:])
    return (is_verb or action[0] in lists["ACTION"]) and bool(led) and not rest.startswith(_AFTER_A_SUBJECT)
