"""Sorts the words of a request: what it asks for, what it refuses, and what is not understood."""

import re
from collections.abc import Sequence

from agents.exercise.generators.request.conditions import read_conditions
from agents.exercise.generators.request.counts import NUMBER_WORDS
from agents.exercise.generators.request.mentions import (
    KeywordMention,
    blanked,
    cue,
    find_mentions,
    fold,
    respelled,
    spans_of,
    unknown_words,
    vocabulary,
)
from agents.exercise.generators.request.schema import SORTS
from agents.language import Language, detect

_MOST_TYPOS = 3
_NUMBER_KEYWORDS = " ".join(word.replace("-", "_") for word in NUMBER_WORDS)
_CLAUSE_END = re.compile(r"[.;!?。\n]")
_AFTER_WITHOUT = r"{}(?: (?:any|the|an?|les?|la|des?|du|on|sur|questions?|use|using|of))*[ -]?(?:[ld]')?$"
_AFTER_NOR = r"\s*{}(?: (?:les?|la|de|d'|any))?\s*"
_LOOK_BACK = 60


def request_language(text: str, default: Language) -> Language:
    """The language that a request is written in. It is often too short for `detect`, so its own words vote."""
    folded, detected = fold(text), detect(text)
    if detected in ("zh", "ja") or (detected is None and re.search("[一-鿿]{2}", folded)):
        if re.search("[ぁ-ヺ]", folded):
            return "ja"
        is_chinese, is_japanese = cue("chinese").search(folded), cue("japanese").search(folded)
        return "ja" if not is_chinese and (is_japanese or default == "ja") else "zh"
    if detected:
        return detected
    around = blanked(folded, [each.span for each in find_mentions(folded) if each.is_mathematics])
    english, french = (set(spans_of(vocabulary()["filler"][name], around)) for name in ("en", "fr"))
    lead = len(french - english) - len(english - french) + len(cue("french").findall(folded))
    if re.search("[éèêàùçô]", text.lower()):
        lead += 1
    return "fr" if lead > 0 else "en" if lead < 0 else default


def scan(text: str, spoken: Language) -> "Scan":
    first = Scan(text, spoken)
    mended = first.without_typos()
    return first if mended == text else Scan(mended, spoken)


class Scan:
    def __init__(self, text: str, spoken: Language) -> None:
        self.text, self.spoken = text, spoken
        stated = read_conditions(text, fold(text), spoken)
        self.stated, self.folded = stated.values, stated.rest
        found = self._with_title(find_mentions(self.folded))
        known = [*(each.span for each in found), *spans_of(_NUMBER_KEYWORDS, self.folded)]
        unknown = unknown_words(self.folded, known, spoken)
        topics = [each for each in found if each.is_mathematics]
        if len(topics) == 1 and self._is_everyday(topics[0], unknown):
            found.remove(topics[0])
            unknown.append(KeywordMention(*topics[0].span))
        words = sorted([*found, *unknown], key=lambda each: each.start)
        self.refused = self._find_refused(words)
        self.mentions = [each for each in found if each not in self.refused]
        self.unknown = [each for each in words if not (each.meanings or each in self.refused or self._is_aside(each))]

    def words(self, mention: KeywordMention) -> str:
        return self.text[mention.start : mention.end]

    def of(self, kind: str, meaning: str | None = None) -> list[KeywordMention]:
        """A skill's own keyword outranks any other meaning of the same words."""
        having = (each for each in self.mentions if kind in each.meanings and meaning in (None, *each.meanings[kind]))
        return [each for each in having if not self.is_topic(each)]

    def is_topic(self, mention: KeywordMention) -> bool:
        """The word "graphs" is a topic by itself, and asks for figures in "functions with graphs"."""
        if mention.meaning("wish") not in SORTS or not mention.is_mathematics:
            return mention.is_mathematics
        has_other_topic = any(each.is_mathematics and "wish" not in each.meanings for each in self.mentions)
        is_listed = cue("apart", r"{}\s*(?:les |des )?$").search(self.before(mention))
        return mention.meaning("wish") == "figures" and (not has_other_topic or bool(is_listed))

    def before(self, mention: KeywordMention) -> str:
        return self.folded[max(0, mention.start - _LOOK_BACK) : mention.start]

    def phrases(self, words: Sequence[KeywordMention]) -> list[KeywordMention]:
        """Unknown words side by side make one phrase."""
        phrases: list[KeywordMention] = []
        for word in sorted(words, key=lambda each: each.start):
            last = phrases[-1] if phrases else None
            if last and not (word.meanings or last.meanings) and self.folded[last.end : word.start] in (" ", "-", ""):
                phrases[-1] = KeywordMention(last.start, word.end)
            else:
                phrases.append(word)
        return phrases

    def without_typos(self) -> str:
        """A guess needs a known topic, or no other unknown word: "factions in parliament" is not about fractions."""
        if len(self.unknown) > _MOST_TYPOS:
            return self.text
        guesses = [(word, respelled(self.folded[word.start : word.end])) for word in self.unknown]
        mended = self.text
        if any(each.is_mathematics for each in self.mentions) or all(guess for _, guess in guesses):
            for word, guess in reversed(guesses):
                mended = mended[: word.start] + (guess or self.words(word)) + mended[word.end :]
        return mended

    def _with_title(self, mentions: list[KeywordMention]) -> list[KeywordMention]:
        """A title may be all that says what the sheet is about."""
        title = self.stated.get("title")
        if not isinstance(title, str) or title not in self.text or any(each.is_mathematics for each in mentions):
            return mentions
        in_title = find_mentions(" " * self.text.index(title) + fold(title))
        return sorted([*mentions, *(each for each in in_title if each.is_mathematics)], key=lambda each: each.start)

    def _is_everyday(self, mention: KeywordMention, unknown: Sequence[KeywordMention]) -> bool:
        """Neither "nuclear power" nor "the function of the heart" is mathematics."""
        if not cue("everyday").fullmatch(self.folded[mention.start : mention.end]):
            return False
        gaps = (self.folded[min(mention.end, word.end) : max(mention.start, word.start)] for word in unknown)
        return any(re.fullmatch(r"(?:'s)? (?:(?:of|the|du|de|la|des) )*|\s*:\s*", gap) for gap in gaps)

    def _find_refused(self, words: Sequence[KeywordMention]) -> list[KeywordMention]:
        """Those after "without" or before "なし", and those listed with them."""
        refused: list[KeywordMention] = []
        last = None
        for word in words:
            is_refused = (
                cue("without", _AFTER_WITHOUT).search(self.before(word))
                or cue("without_after").match(self.folded, word.end)
                or (last and cue("nor", _AFTER_NOR).fullmatch(self.folded[last.end : word.start]))
            )
            last = word if is_refused and "difficulty" not in word.meanings else None
            if last:
                refused.append(last)
        return refused

    def _is_aside(self, word: KeywordMention) -> bool:
        """A word about the pupils or the occasion asks for nothing: "for my lot, who were away last week"."""
        clause = _CLAUSE_END.split(self.before(word))[-1]
        aside = max((found.end() for found in cue("aside").finditer(clause)), default=-1)
        asking = max((found.end() for found in cue("asking").finditer(clause)), default=-1)
        return aside > asking or bool(cue("aside_after", r"[^,.;、。]{0,6}{}").match(self.folded, word.end))
