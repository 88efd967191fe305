"""的, 地 and 得 before a verb. It takes the dictionary, where the rules in usage.rules take only lists."""

import re
from collections.abc import Iterator, Mapping, Sequence

from agents.grading.languages.chinese.lexicon import part_of_speech
from agents.grading.languages.slips import Slip

_REDOUBLED = re.compile(r"(.)\1(.)\2|.?(.)\3|一(.)一\4|一(.)[又]一\5")
_ACTION_GOES_ON = re.compile("[了着]|[起下出过上进回][来去]|[我你他她它]们?[。，！]|一[下会番]")
_BEFORE_ADVERBIAL = re.compile(
    "(?:[我你他她它]们?|大家|[要会能就都也还正在便却才又总]|应该|可以|总是|必须|一定|开始|正在)(?:很|非常|十分|更加?)?$"
)


def find_adverbial_slips(text: str, words: Sequence[tuple[int, str]], lists: Mapping[str, list[str]]) -> Iterator[Slip]:
    """Finds 的 between a manner and its action, as in 高兴的跳了起来."""
    ending_at = {start + len(word): word for start, word in words}
    starting_at = dict(words)
    for particle in re.finditer("的", text):
        at = particle.start()
        action = starting_at.get(at + 1, "")
        manner = _manner(text[max(0, at - 4) : at], ending_at.get(at, ""), lists["MANNER"])
        if not manner or not action:
            continue
        following = text[at + 1 + len(action) : at + 5 + len(action)]
        is_verb = part_of_speech(action) in ("v", "vn") and action not in lists["ALSO_NOUN"] and action[0] not in "是有"
        plain_action = action[0] in lists["ACTION"] and (
            len(action) == 1 or action[1] in "着了到起出进向过上下回开住道完给"
        )
        led = bool(_BEFORE_ADVERBIAL.search(text[max(0, at - 12) : at - len(manner)]))
        after_lead = led and not re.search(
            "[经通]过|是|有", text[max(0, at - 10) : at - len(manner)].replace("总是", "")
        )
        if (
            (plain_action and not following.startswith("的"))
            or (action in ("把", "向", "朝", "对", "从", "往") and manner in lists["MANNER"])
            or (is_verb and _ACTION_GOES_ON.match(following))
            or (is_verb and after_lead and manner in lists["MANNER"] and not _heads_a_subject(following))
        ):
            yield Slip(at - len(manner), at + 1, "zh.de_adverb", manner + "地")


def _manner(before: str, word: str, listed: list[str]) -> str:
    """Returns the end of `before` if it can say how something is done."""
    for ending in (before, before[-3:], before[-2:]):
        if ending in listed or (len(ending) == 4 and (_REDOUBLED.fullmatch(ending) or part_of_speech(ending) == "i")):
            return ending
    return word if len(word) > 1 and part_of_speech(word) in ("z", "ad") else ""


def _heads_a_subject(following: str) -> bool:
    return following.startswith(("是", "让", "使", "令", "很", "非常", "态度", "精神", "方法", "环境", "氛围", "习惯"))
