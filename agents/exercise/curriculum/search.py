"""Picks the passages of a curriculum that a request is about. It reads every word, so run it in the pool."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile

from agents.exercise.curriculum.schema import Citation, Curriculum, CurriculumPassage, CurriculumSection, Excerpt
from agents.language import unaccented
from agents.model.tokens import estimate_tokens

SHARE = 0.22
"""Under a quarter, with room for the tags around the excerpt and for tokenisers that count otherwise."""
MOST_TOKENS = 1600
FEWEST_TOKENS = 250
"""A quarter of a one-page list would hold nothing to write from."""

_MOST_SECTIONS = 5
_RELATED_WEIGHT = 0.25
_CJK = "\u3040-\u30ff\u3400-\u9fff"
_FILLER = frozenset(
    re.findall(
        r"\w+",
        """a an and the of on in to for with about from me my our some please write give make create set need want that
        this is are it as at by or exercise exercises question questions worksheet sheet quiz test homework part chapter
        topic class year pupils students easy hard harder difficult maths mathematics using use one two three four five
        six seven eight nine ten level key stage
        le la les un une des du de et sur pour avec dans en au aux ou moi mes mon ma nos je veux voudrais redige ecris
        donne fais cree propose exercice exercices fiche devoir partie chapitre theme classe eleves facile faciles
        difficile difficiles seconde mathematiques programme niveau deux trois quatre cinq sept huit neuf dix stp svp
        练习 习题 题目 关于 道题 给我 問題 練習 つい いて につ""",
    )
)
_LIMIT = re.compile(r"hors programme|pas un attendu|pas exig|not required|not assessed|不作要求|扱わない")


def token_budget(curriculum: Curriculum) -> int:
    return max(FEWEST_TOKENS, min(MOST_TOKENS, int(curriculum.tokens * SHARE)))


def search(curriculum: Curriculum, request: str, related: Sequence[str] = ()) -> Excerpt:
    """The outline and the best passages. `related` names the request's topics in other words or languages."""
    query = dict.fromkeys(_terms(" ".join(related)), _RELATED_WEIGHT) | dict.fromkeys(_terms(request), 1.0)
    sections = curriculum.sections
    section_scores, passage_scores = _score(sections, query)
    best = max(section_scores, default=0)
    ranked = sorted(range(len(sections)), key=lambda place: -section_scores[place])
    places = [place for place in ranked if section_scores[place] >= 0.5 * best and _has_text(sections, place)]
    if not best:
        places = [place for place in places if any(passage.listed for passage in sections[place].passages)] or places
        places = places[:: max(1, math.ceil(len(places) / _MOST_SECTIONS))]
    budget = token_budget(curriculum)
    outline = _outline(curriculum, budget // 4)
    chosen = _fill(sections, places[:_MOST_SECTIONS], passage_scores, budget - estimate_tokens(outline) - 1)
    texts, sources = [outline], {}
    for number, (place, kept) in enumerate(chosen.items(), start=1):
        section = sections[place]
        passages = [section.passages[index] for index in sorted(kept)]
        pages = sorted({page for page in [passage.page for passage in passages] or [section.page] if page})
        sources[f"S{number}"] = Citation(heading=_name(section) or curriculum.title, pages=pages)
        texts.append(f"\n[S{number}] {_name(section)}")
        for position, passage in enumerate(passages):
            if passage.label and (not position or passage.label != passages[position - 1].label):
                texts.append(f"{passage.label}:")
            texts.append(f"- {passage.text}")
    return Excerpt(text="\n".join(texts), sources=sources, matched=best > 0)


def locate(curriculum: Curriculum, skills: Mapping[str, Sequence[Sequence[str]]]) -> dict[str, Citation]:
    """Where each skill is taught, given its names and then its topic's, in several languages.

    It is the passage that names the skill, or else the chapter on its topic. A skill with neither is left out.
    """
    found = {}
    for skill, (names, topic_names) in skills.items():
        topic = set(_terms(" ".join(topic_names)))
        offers: list[tuple[float, CurriculumSection, int | None]] = []
        for section in curriculum.sections:
            in_heading = len(topic.intersection(_terms(" ".join(section.path[-2:]))))
            mentions = sum(not topic.isdisjoint(_terms(passage.text)) for passage in section.passages)
            on_topic = 0.4 * min(2, in_heading) or 0.3 * mentions / (mentions + 3)
            offers.append((on_topic, section, section.page))
            for passage in (*section.passages, CurriculumPassage(text=_name(section), page=section.page, listed=True)):
                if any(_names(name, passage.text) for name in names) and not _LIMIT.search(passage.text):
                    offers.append((0.5 + on_topic + 0.3 * passage.listed, section, passage.page))
        worth, section, page = max(offers, key=lambda offer: offer[0])
        if worth > 0.1:
            found[skill] = Citation(heading=_name(section) or curriculum.title, pages=[page] if page else [])
    return found


def _names(name: str, text: str) -> bool:
    terms = set(_terms(name))
    return len(terms.intersection(_terms(text))) > 0.7 * len(terms)


def _name(section: CurriculumSection) -> str:
    return " › ".join(section.path[-2:])


def _has_text(sections: Sequence[CurriculumSection], place: int) -> bool:
    """A heading with nothing under it, not even another heading, is all that a bare list of topics gives."""
    is_parent = any(len(after.path) > len(sections[place].path) for after in sections[place + 1 : place + 2])
    return bool(sections[place].passages) or not is_parent


@lru_cache(maxsize=8192)
def _terms(text: str) -> tuple[str, ...]:
    """Words cut to six letters, which joins "factorise" to "factorisation", and pairs of CJK characters."""
    folded = unaccented(text.casefold())
    terms: list[str] = []
    for word in re.findall(rf"[{_CJK}]+|[^\W\d_{_CJK}]{{3,}}", unicodedata.normalize("NFC", folded)):
        if re.match(f"[{_CJK}]", word):
            terms += [pair for pair in re.findall("(?=(..))", word) if pair not in _FILLER]
        elif word not in _FILLER:
            terms.append(re.sub("(?:ing|e?s|e)$", "", word)[:6] if len(word) > 4 else word.removesuffix("s"))
    return tuple(terms)


def _score(sections: Sequence[CurriculumSection], query: Mapping[str, float]) -> tuple[list[float], list[list[float]]]:
    """Rare words count most, a heading counts more than the text under it, and repetition soon stops counting."""
    headings = [set(_terms(" ".join(section.path[-2:]))) for section in sections]
    passages = [[set(_terms(passage.text)) & query.keys() for passage in section.passages] for section in sections]
    counts = [Counter(term for terms in section for term in terms) for section in passages]
    weights = {}
    for term, weight in query.items():
        holders = sum(term in heading or term in count for heading, count in zip(headings, counts, strict=True))
        weights[term] = weight * math.log(1 + len(sections) / max(1, holders))

    def total(terms: Iterable[str]) -> float:
        return sum(weights.get(term, 0) for term in sorted(terms))

    section_scores, passage_scores = [], []
    for section, heading, count, found in zip(sections, headings, counts, passages, strict=True):
        in_text = sum(weights[term] * times / (times + 1) for term, times in sorted(count.items()))
        section_scores.append(1.5 * total(heading) + in_text + 0.5 * max(map(total, found), default=0))
        # Lists say what pupils must be able to do; the prose around them is mostly advice to teachers.
        passage_scores.append(
            [
                (total(terms - heading) + 0.2 * total(terms)) * (1 if passage.listed else 0.4)
                for terms, passage in zip(found, section.passages, strict=True)
            ]
        )
    return section_scores, passage_scores


def _outline(curriculum: Curriculum, budget: int) -> str:
    """Every heading if they fit, and otherwise the main ones."""
    every = [section.path[-1] for section in curriculum.sections if section.path]
    for names in (every, curriculum.headings):
        # "Key stage 4 Algebra; Key stage 4 Number" says its first words once.
        columns = zip(*(name.split()[:-1] for name in names), strict=False) if len(names) > 2 else ()
        shared = " ".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns))
        text = f"{curriculum.title[:80]}\nOutline: " + "; ".join(name[len(shared) :].strip() for name in names)
        if estimate_tokens(text) <= budget:
            return text
    while estimate_tokens(text) >= budget:
        text = text[: len(text) * 9 // 10]
    return text + "…"


def _fill(
    sections: Sequence[CurriculumSection], places: list[int], scores: list[list[float]], room: int
) -> dict[int, list[int]]:
    """Which passages of which sections fit: the best of each section first, then the rest by worth."""
    offers = []
    for rank, place in enumerate(places):
        passages = sections[place].passages
        worth = [
            score + passage.listed + 2 * bool(_LIMIT.search(passage.text))
            for score, passage in zip(scores[place], passages, strict=True)
        ]
        order = sorted(range(len(passages)), key=lambda index: -worth[index])
        if not sections[place].path and any(scores[place]):
            # With no heading to say that they belong together, the other passages may be about anything.
            order = [index for index in order if scores[place][index]]
        for turn, index in enumerate(order):
            offers.append((turn > 0, -worth[index] * 0.9**rank if turn else rank, turn, place, index))
    chosen: dict[int, list[int]] = {}
    for place in places:
        if not sections[place].passages and (cost := estimate_tokens(_name(sections[place])) + 3) <= room:
            chosen[place], room = [], room - cost
    for *_, place, index in sorted(offers):
        section, passage = sections[place], sections[place].passages[index]
        cost = estimate_tokens(passage.text) + 1
        if place not in chosen:
            cost += estimate_tokens(_name(section)) + 2
        if not any(section.passages[other].label == passage.label for other in chosen.get(place, ())):
            cost += estimate_tokens(passage.label) + 1
        if cost <= room:
            chosen.setdefault(place, []).append(index)
            room -= cost
    return {place: chosen[place] for place in places if place in chosen}
