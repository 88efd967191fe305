"""Puts together what a request says."""

import re
import unicodedata
from collections.abc import Sequence
from typing import cast

from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.levels import COUNTRIES, FIRST_YEAR, LAST_YEAR, Level
from agents.exercise.generators.request.amounts import SORTS, read_amounts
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
from agents.exercise.generators.request.own_questions import formula_spans, read_own_questions
from agents.exercise.generators.request.schema import Detail, SheetConditions, SheetRequest
from agents.exercise.generators.request.strands import Named, as_strand, detail_of, name_topics, skills_of
from agents.exercise.generators.schema import DIFFICULTIES, Difficulty
from agents.language import Language, detect

MOST_CHARACTERS = 6000
_MOST_TYPOS = 3
_MOST_DETAILS = 8
_NUMBER_KEYWORDS = " ".join(word.replace("-", "_") for word in NUMBER_WORDS)
_CLAUSE_END = re.compile(r"[.;!?。\n]")


def read_request(text: str, default_language: Language = "en", later: SheetRequest | None = None) -> SheetRequest:
    """The level and the sorts of question in a `later` message decide which skills the topics stand for."""
    text = unicodedata.normalize("NFC", text[:MOST_CHARACTERS])
    typed = read_own_questions(text)
    spoken = request_language(text, default_language)
    reader = _Reader(typed.rest, spoken)
    if mended := reader.without_typos():
        reader = _Reader(mended, spoken)
    request = reader.request(later)
    count = request.count
    if count and typed.questions:
        # "These 3 questions" are her own, and so may be some of "10 questions, including these".
        is_included = not request.strands or cue("among").search(reader.folded) or request.coverage == "no_topic"
        own = len(typed.questions) if is_included else 0
        count = (max(0, count[0] - own), max(0, count[1] - own))
    update: dict[str, object] = {"own_questions": typed.questions, "count": count}
    if typed.questions and (not request.strands or (request.coverage == "no_topic" and not (count and count[1]))):
        update |= {"coverage": "covered", "strands": [], "count": (0, 0)}
    return request.model_copy(update=update)


def request_language(text: str, default: Language) -> Language:
    """The language that a request is written in. It is often too short for `detect`, so its own words vote."""
    folded, detected = fold(text[:MOST_CHARACTERS]), detect(text)
    if detected in ("zh", "ja") or (detected is None and re.search("[一-鿿]{2}", folded)):
        if re.search("[ぁ-ヺ]", folded):
            return detected or "ja"
        is_chinese, is_japanese = cue("chinese").search(folded), cue("japanese").search(folded)
        return "zh" if is_chinese else "ja" if is_japanese or default == "ja" else "zh"
    if detected:
        return detected
    around = blanked(folded, [(each.start, each.end) for each in find_mentions(folded) if each.is_mathematics])
    english, french = (set(spans_of(vocabulary()["filler"][name], around)) for name in ("en", "fr"))
    lead = len(french - english) - len(english - french) + len(re.findall("[éèêàùçô]", text.lower())[:1])
    lead += len(cue("french").findall(folded))
    return "fr" if lead > 0 else "en" if lead < 0 else default


class _Reader:
    def __init__(self, text: str, spoken: Language) -> None:
        self._text, self._spoken = text, spoken
        self._stated = read_conditions(text, fold(text), spoken)
        self.folded = self._stated.rest
        mentions = find_mentions(self.folded)
        title = self._stated.values.get("title")
        if isinstance(title, str) and not any(each.is_mathematics for each in mentions) and title in text:
            # The title is then all that says what the sheet is about.
            start = text.index(title)
            in_title = find_mentions(" " * start + fold(title))
            mentions = sorted([*mentions, *(m for m in in_title if m.is_mathematics)], key=lambda each: each.start)
        known = [*((each.start, each.end) for each in mentions), *spans_of(_NUMBER_KEYWORDS, self.folded)]
        self._unknown = unknown_words(self.folded, known)
        everyday = [each for each in mentions if self._is_everyday(each)]
        self._unknown = sorted(
            [*self._unknown, *(KeywordMention(m.start, m.end) for m in everyday)], key=lambda m: m.start
        )
        mentions = [each for each in mentions if each not in everyday]
        self._refused = self._find_refused(sorted([*mentions, *self._unknown], key=lambda each: each.start))
        self._mentions = [each for each in mentions if each not in self._refused]

    def _words(self, mention: KeywordMention) -> str:
        return self._text[mention.start : mention.end]

    def _of(self, kind: str, meaning: str | None = None) -> list[KeywordMention]:
        """A skill's own keyword outranks any other meaning of the same words."""
        return [
            each
            for each in self._mentions
            if kind in each.meanings and meaning in (None, *each.meanings[kind]) and not self._is_topic(each)
        ]

    def _is_topic(self, mention: KeywordMention) -> bool:
        """ "Graphs" is a topic by itself, and asks for figures in "functions with graphs"."""
        if mention.meaning("wish") not in SORTS or not mention.is_mathematics:
            return mention.is_mathematics
        has_other_topic = any(each.is_mathematics and "wish" not in each.meanings for each in self._mentions)
        is_listed = cue("apart", r"{}\s*(?:les |des )?$").search(self.folded[: mention.start])
        return mention.meaning("wish") == "figures" and (not has_other_topic or bool(is_listed))

    def without_typos(self) -> str | None:
        """ "Factions in parliament" is not about fractions, so a guess needs a known topic or no other unknown word."""
        words = [word for word in self._unknown if self._is_asked_for(word)]
        guesses = [(word, respelled(self.folded[word.start : word.end])) for word in words[: _MOST_TYPOS + 1]]
        has_topic = any(each.is_mathematics for each in self._mentions)
        if len(words) > _MOST_TYPOS or not (has_topic or all(guess for _, guess in guesses)):
            return None
        mended = self._text
        for word, guess in reversed(guesses):
            mended = mended[: word.start] + guess + mended[word.end :] if guess else mended
        return mended if mended != self._text else None

    def _is_everyday(self, mention: KeywordMention) -> bool:
        """ "Nuclear power" and "the function of the heart" are not mathematics."""
        if not cue("everyday").fullmatch(self.folded[mention.start : mention.end]):
            return False
        if sum(each.is_mathematics for each in find_mentions(self.folded)) > 1:
            return False
        gaps = (self.folded[min(mention.end, w.end) : max(mention.start, w.start)] for w in self._unknown)
        return any(re.fullmatch(r"(?:'s)? (?:(?:of|the|du|de|la|des) )*|\s*:\s*", gap) for gap in gaps)

    def _find_refused(self, mentions: Sequence[KeywordMention]) -> list[KeywordMention]:
        """Those after "without" or before "なし", and those listed with them."""
        refused: list[KeywordMention] = []
        for place, mention in enumerate(mentions):
            before = self.folded[max(0, mention.start - 40) : mention.start]
            is_listed = (
                bool(refused)
                and refused[-1] is mentions[place - 1]
                and cue("nor", r"\s*{}(?: (?:les?|la|de|d'|any))?\s*").fullmatch(
                    self.folded[refused[-1].end : mention.start]
                )
            )
            is_refused = cue(
                "without", r"{}(?: (?:any|the|an?|les?|la|des?|du|on|sur|questions?|use|using|of))* ?(?:[ld]')?$"
            ).search(before)
            if "difficulty" not in mention.meanings and (
                is_listed or is_refused or cue("without_after").match(self.folded, mention.end)
            ):
                refused.append(mention)
        return refused

    def _is_asked_for(self, word: KeywordMention) -> bool:
        """A word about the pupils or the occasion asks for nothing: "for my lot, who were away last week"."""
        clause = _CLAUSE_END.split(self.folded[: word.start])[-1]
        aside = max((found.end() for found in cue("aside").finditer(clause)), default=-1)
        asking = max((found.end() for found in cue("asking").finditer(clause)), default=-1)
        is_aside = aside > asking or cue("aside_after", r"[^,.;、。]{0,12}{}").match(self.folded, word.end)
        return word not in self._refused and not is_aside

    def request(self, later: SheetRequest | None) -> SheetRequest:
        language = cast(Language, next((each.meaning("language") for each in self._of("language")), self._spoken))
        topics = name_topics([each for each in self._mentions if self._is_topic(each)], self._text, self.folded)
        topics = [topic for topic in topics if not self._only_leads_to_uncovered(topic)]
        wishes = [each for each in self._of("wish") if each.meaning("wish") in SORTS]
        not_counts = [
            (each.start, each.end)
            for each in self._mentions
            if not self._is_topic(each)
            and each not in wishes
            and "difficulty" not in each.meanings
            and each.meaning("other") != "uncovered"
        ]
        amounts = read_amounts(blanked(self.folded, not_counts, "_"), topics, wishes, self._spoken)
        sorts = amounts.sorts | {m.meaning("wish") or "": 0 for m in self._refused if m.meaning("wish") in SORTS}
        level, level_name, unknown_level = self._level()
        if later and later.level:
            level, level_name, unknown_level = later.level, later.level_name, later.unknown_level
        uncovered = [self._words(each) for each in self._of("other", "uncovered") + self._of("other", "subject")]
        uncovered += self._formulas()
        proof = next(map(self._words, self._of("wish", "proof")), "")
        unknown = [word for word in self._unknown if self._is_asked_for(word)]
        loose = [each for each in self._of("trait") if each.meaning("trait") not in ("untidy_answers", "calculator")]
        coverage = "covered"
        is_other_subject = self._of("other", "subject") and not (topics and sorts.get("problems"))
        if is_other_subject or (not topics and (uncovered or unknown or proof)):
            coverage, topics = "not_covered", []
            uncovered += self._phrases(unknown)
        elif not topics:
            coverage, topics = "no_topic", [Named(0, 0, list(SKILLS), is_broad=True)]
        if topics:
            uncovered += self._phrases(unknown[_MOST_DETAILS:])
            topics = self._with_details(topics, sorted([*unknown[:_MOST_DETAILS], *loose], key=lambda m: m.start))
        avoided_skills = [skill for each in self._refused if "wish" not in each.meanings for skill in skills_of(each)]
        for topic in topics:
            topic.skills = [skill for skill in topic.skills if skill not in avoided_skills] or topic.skills
        country = level.country if level else COUNTRIES[self._spoken]
        is_plain = not (sorts.get("figures") or (later and later.figures))
        conditions = self._conditions()
        return SheetRequest.model_validate(
            {
                "coverage": coverage,
                "strands": [as_strand(topic, self._text, level, country, is_plain=is_plain) for topic in topics],
                "language": language,
                "is_translated": language != self._spoken,
                "count": amounts.total,
                "difficulty": self._difficulty(),
                "level": level,
                "level_name": level_name,
                "unknown_level": unknown_level,
                "problems_on_top": amounts.problems_on_top,
                "avoided": self._avoided(),
                "avoided_skills": avoided_skills,
                "conditions": conditions,
                "proof": proof,
                "versions": next(map(self._words, self._of("wish", "versions")), ""),
                "uncovered": list(dict.fromkeys(uncovered)),
                **sorts,
            }
        )

    def _only_leads_to_uncovered(self, topic: Named) -> bool:
        """ "Calcul de matrices" is not about calculation."""
        gaps = (
            self.folded[topic.end : each.start] for each in self._of("other", "uncovered") if each.start >= topic.end
        )
        return topic.is_broad and any(cue("of", r"\s*{}?\s*").fullmatch(gap) for gap in gaps)

    def _formulas(self) -> list[str]:
        """The generators cannot follow a pattern, as in "equations like 2x + 3 = 7"."""
        unread = blanked(self.folded, [(each.start, each.end) for each in (*self._mentions, *self._refused)])
        return [self._text[start:end].strip() for start, end in formula_spans(unread)]

    def _runs(self, words: Sequence[KeywordMention]) -> list[KeywordMention]:
        """Unknown words side by side make one phrase."""
        runs: list[KeywordMention] = []
        for word in words:
            if (
                runs
                and not (word.meanings or runs[-1].meanings)
                and self.folded[runs[-1].end : word.start] in (" ", "-", "")
            ):
                word = KeywordMention(runs.pop().start, word.end)
            runs.append(word)
        return runs

    def _phrases(self, words: Sequence[KeywordMention]) -> list[str]:
        return list(map(self._words, self._runs(words)))

    def _with_details(self, topics: list[Named], words: Sequence[KeywordMention]) -> list[Named]:
        """A word beside a topic narrows it. One that is listed apart is a strand, made from all the skills named."""
        apart: list[Named] = []
        every = list(dict.fromkeys(skill for topic in topics for skill in topic.skills))
        for word in self._runs(words):
            detail = detail_of(word, self._text)
            gaps = [self.folded[min(t.end, word.end) : max(t.start, word.start)] for t in topics]
            gap, nearest = min(
                zip(gaps, topics, strict=True), key=lambda pair: (bool(cue("apart").search(pair[0])), len(pair[0]))
            )
            if cue("apart").search(gap) and not nearest.details:
                apart.append(Named(word.start, word.end, every, is_broad=True, details=[detail]))
            else:
                nearest.details.append(detail)
        return [*topics, *apart]

    def _avoided(self) -> list[Detail]:
        avoided = [detail_of(m, self._text) for m in self._refused if "trait" in m.meanings or not m.meanings]
        avoided = [detail for detail in avoided if detail.trait != "untidy_answers"]
        return avoided + [detail_of(each, self._text) for each in self._of("trait", "untidy_answers")]

    def _difficulty(self) -> Difficulty | None:
        named = set()
        for mention in self._of("difficulty"):
            is_softened = cue("not_too", r"{}\s*$").search(self.folded[: mention.start])
            is_softened = is_softened or cue("not_too_after").match(self.folded, mention.end)
            named.add("2" if is_softened else mention.meaning("difficulty"))
        return next((each for each in DIFFICULTIES if named == {str(each)}), None)

    def _level(self) -> tuple[Level | None, str, str]:
        """The level, its name, and the words for one that is out of range. A year outranks a stage, such as GCSE."""
        mention = next(iter(self._of("year") + self._of("stage")), None)
        if mention is None:
            return None, "", ""
        country, year, *name = (mention.meaning("year") or mention.meaning("stage") or "").split()
        if country in ("china", "japan") and self._spoken in ("zh", "ja"):
            own = [m.split() for m in mention.meanings.get("year", ()) if m.startswith(COUNTRIES[self._spoken])]
            country, year = own[0] if own else (COUNTRIES[self._spoken], year)
        level = Level.model_validate({"country": country, "year": min(LAST_YEAR, max(FIRST_YEAR, int(year)))})
        if level.year != int(year):
            return level, "", self._words(mention)
        return level, " ".join(name) or level.name, ""

    def _conditions(self) -> SheetConditions:
        values: dict[str, object] = {}
        for mention in [*self._of("wish"), *self._of("trait"), *self._refused]:
            wish = mention.meaning("wish") or mention.meaning("trait") or ""
            if name := {"points": "has_points", "room": "room", "calculator": "calculator"}.get(wish):
                values[name] = mention not in self._refused
        if self._of("wish", "test"):
            values.setdefault("has_points", True)
        if self._of("wish", "points") and self._spoken == "fr" and "points_each" not in self._stated.values:
            values["total_points"] = 20  # A French barème is out of 20 unless it says otherwise.
        return SheetConditions.model_validate(values | self._stated.values)
