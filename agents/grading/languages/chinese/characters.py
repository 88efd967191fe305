"""错别字 that no list foresees: a character of the same sound would make the text far likelier."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agents.grading.languages.chinese.lexicon import HAN, frequency, homophones, part_of_speech
from agents.grading.languages.slips import LanguageSlip

_RUN = re.compile(f"[{HAN}]+")
_CORPUS = 60_000_000
_LONGEST_WORD = 4
# A word that the corpus holds more often than this is taken as meant.
_RARE_WORD = 12
_LEAST_FREQUENCY = {2: 120, 3: 100, 4: 12}
# Any character may stand alone now and then, in a name or a coined word, however seldom the corpus shows it.
_LEAST_ALONE = 600
# How many times likelier the text must become. Writers confuse characters of one tone far more often.
_ODDS_SAME_TONE = 200
_ODDS_OTHER_TONE = 2000
_SURE_ODDS = 5
_GRAMMAR = set(
    "的地得了着过是在有和与或不没也都就很把被给让我你他她它们这那个来去会于一二三四五六七八九十两几各每此其之"
)
_GRAMMAR |= set("吗呢吧啊呀哦小老阿上下中里时后前到要能又再才还只但而由更")
_SURNAMES = set(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范"
)
_NAMES = ("nr", "ns", "nz", "nrt", "nt", "nrfg")


@dataclass(frozen=True)
class _Guess:
    start: int
    word: str
    same_tone: bool
    margin: float
    """The odds in its favour, over those that were needed."""


def find_miswritten(text: str, words: Sequence[tuple[int, str]]) -> Iterator[LanguageSlip]:
    """Yields the likeliest first, as two neighbours may each be blamed for one slip."""
    guesses = []
    for index, (start, word) in enumerate(words):
        if _RUN.fullmatch(word) and (len(word) == 1 or frequency(word) <= _RARE_WORD):
            near = [each for each in words[max(0, index - 3) : index + 4] if abs(each[0] - start) <= 2 * _LONGEST_WORD]
            span = near[0][0], near[-1][0] + len(near[-1][1])
            guesses += [guess for at in range(start, start + len(word)) for guess in _guesses(text, at, span)]
    guesses.sort(key=lambda guess: -guess.margin)
    for guess in guesses:
        end = guess.start + len(guess.word)
        if len(guess.word) < _LONGEST_WORD and _may_be_name(text, guess.start, end):
            continue
        rivals = [
            other.margin
            for other in guesses
            if other.start < end and guess.start < other.start + len(other.word) and other.word not in guess.word
        ]
        sure = len(guess.word) == _LONGEST_WORD or (guess.same_tone and guess.margin > _SURE_ODDS * max([0.6, *rivals]))
        pattern = "zh.idiom" if len(guess.word) == _LONGEST_WORD else "zh.character"
        yield LanguageSlip(guess.start, end, pattern, guess.word if sure else None)


def _guesses(text: str, at: int, span: tuple[int, int]) -> Iterator[_Guess]:
    character, (first, last) = text[at], span
    for other, same_tone in homophones(character).items():
        for length, least in _LEAST_FREQUENCY.items():
            for start in range(max(first, at - length + 1), min(at, last - length) + 1):
                written = text[start : start + length]
                word = written.replace(character, other)
                if frequency(word) < least or not _is_plausible(written, word, character):
                    continue
                meant = _likelihood(text[first:start]) + _weight(word) + _likelihood(text[start + length : last])
                odds = math.exp(meant - _likelihood(text[first:last]))
                margin = odds / (_ODDS_SAME_TONE if same_tone or length == _LONGEST_WORD else _ODDS_OTHER_TONE)
                if margin > 1:
                    yield _Guess(start, word, same_tone, margin)


def _is_plausible(written: str, word: str, character: str) -> bool:
    if len(word) == _LONGEST_WORD:
        return part_of_speech(word) in ("i", "l") and character not in "的地得他她它"
    return _GRAMMAR.isdisjoint(written) and part_of_speech(word) not in _NAMES and len(set(written)) > 1


def _weight(word: str) -> float:
    count = max(frequency(word), _LEAST_ALONE) if len(word) == 1 else frequency(word)
    return math.log(count / _CORPUS) if count else -math.inf


def _likelihood(text: str) -> float:
    """Returns the log probability of the best way to cut the text into words."""
    best = [0.0]
    for end in range(1, len(text) + 1):
        best.append(max(best[start] + _weight(text[start:end]) for start in range(max(0, end - _LONGEST_WORD), end)))
    return best[-1]


def _may_be_name(text: str, start: int, end: int) -> bool:
    """A name or a term falls apart into characters too. It follows a surname, is introduced, or comes back."""
    surname = not _SURNAMES.isdisjoint(text[max(0, start - 1) : start + 1])
    introduced = text[start - 1 : start] in ("·", "叫", "“", "《", "小", "阿")
    return surname or introduced or text.count(text[start:end]) > 1
