"""错别字 that no list foresees: text that is no word, but would be a common one with a character of the same sound."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from agents.grading.languages.chinese.lexicon import HAN, frequency, homophones, part_of_speech
from agents.grading.languages.slips import Slip

_RUN = re.compile(f"[{HAN}]+")
_CORPUS = 60_000_000
_KNOWN_IDIOM = 12
_COMMON_WORD = 300
_SURE_WORD = 1000
# The word must be this many times likelier than its two characters side by side.
_ODDS = 1000
_FREE_CHARACTERS = set(
    "的地得了着过是在有和与或不没也都就很把被给让我你他她它们这那个来去会于"
    "一二三四五六七八九十两几各每此其之吗呢吧啊呀哦小老阿"
)
_SURNAMES = set(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范"
)


def find_miswritten_idioms(text: str, words: Sequence[tuple[int, str]]) -> Iterator[Slip]:
    starts = {start for start, _ in words} | {len(text)}
    singles = {start for start, word in words if len(word) == 1}
    for run in _RUN.finditer(text):
        for start in range(run.start(), run.end() - 3):
            written = text[start : start + 4]
            if start not in starts or start + 4 not in starts:
                continue
            if not frequency(written) and singles.isdisjoint(range(start, start + 4)):
                continue
            least = max(_KNOWN_IDIOM, 15 * frequency(written))
            meant = {
                idiom
                for character in set(written) - set("的地得他她它")
                for other in homophones(character)
                if frequency(idiom := written.replace(character, other)) >= least and part_of_speech(idiom) == "i"
            }
            if meant:
                yield Slip(start, start + 4, "zh.idiom", meant.pop() if len(meant) == 1 else None)


def find_miswritten_words(text: str, words: Sequence[tuple[int, str]]) -> Iterator[Slip]:
    for index, ((start, first), (_, second)) in enumerate(pairwise(words)):
        written = first + second
        if len(written) != 2 or not _RUN.fullmatch(written) or first == second or _FREE_CHARACTERS & set(written):
            continue
        if _may_be_name(text, words, index):
            continue
        variants = [other + second for other in homophones(first)] + [first + other for other in homophones(second)]
        best, runner_up, *_ = sorted([*variants, "", ""], key=frequency, reverse=True)
        by_chance = max(frequency(first), 300) * max(frequency(second), 300) / _CORPUS + frequency(written)
        named = part_of_speech(best) in ("nr", "ns", "nz", "nrt")
        if frequency(best) >= max(_COMMON_WORD, _ODDS * by_chance) and not named:
            sure = frequency(best) > max(8 * frequency(runner_up), _SURE_WORD)
            yield Slip(start, start + 2, "zh.character", best if sure else None)


def _may_be_name(text: str, words: Sequence[tuple[int, str]], index: int) -> bool:
    """A name falls apart into characters too. It follows a surname, comes back, or runs on into more odd ones."""
    start = words[index][0]
    neighbours = [word for _, word in [*words[max(0, index - 1) : index], *words[index + 2 : index + 3]]]
    odd = any(len(word) == 1 and _RUN.match(word) and frequency(word) < 5000 for word in neighbours)
    surname = not _SURNAMES.isdisjoint(text[max(0, start - 1) : start + 1])
    introduced = text[start - 1 : start] in ("·", "叫", "“", "《")
    return odd or surname or introduced or text.count(text[start : start + 2]) > 2
