"""The built-in scorer's feedback. It says what was found and where, and claims no understanding of the essay."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from agents.grading.manuscript import Manuscript, Span, count_words
from agents.grading.schema import Correction, Quote
from agents.grading.scorer import signposts
from agents.grading.scorer.features import RUN_ON_WORDS, closes, words_of
from agents.grading.scorer.proofreading import Mistake
from agents.grading.scorer.topic import TopicMatch, key_words
from agents.grading.scorer.vectors import meaning
from agents.grading.verdict import Note, Verdict
from agents.grading.wording import PHRASES
from agents.language import Language

_LONGEST_QUOTE = 320
_MOST_CORRECTIONS = 200
_BRIEF_ESSAY = 200
_LONG_PARAGRAPH = 220


class Feedback:
    def __init__(
        self, essay: Manuscript, mistakes: Sequence[Mistake], standard: dict[str, float], language: Language
    ) -> None:
        self._essay, self._standard, self._language = essay, standard, language
        # Proofreading saw one paragraph, so a heading and its next line may have looked like one faulty sentence.
        self._mistakes = [mistake for mistake in mistakes if "\n" not in essay.text[mistake.start : mistake.end]]
        body = essay.paragraphs[0][1] if essay.title else 0
        spans = [span for span in essay.sentences if span[0] >= body] or essay.sentences
        self._sentences = {span: essay.text[span[0] : span[1]] for span in spans}
        self._lengths = {span: count_words(sentence) for span, sentence in self._sentences.items()}
        self._proper = [span for span in spans if self._lengths[span] >= 5] or spans
        self._paragraphs = [(a, b) for a, b in essay.paragraphs if count_words(essay.text[a:b]) >= 12]
        self._words = count_words(essay.text)
        self._argues = len(self._having(signposts.OPINION)) >= 2

    def corrections(self) -> list[Correction]:
        return [
            Correction(
                quote=self._essay.quote(mistake.start, mistake.end),
                replacement=mistake.replacement,
                kind=mistake.kind,
                note=self._say(f"correction.{mistake.kind}"),
            )
            for mistake in self._mistakes[:_MOST_CORRECTIONS]
            if mistake.replacement is not None
        ]

    def relevance(self, match: TopicMatch, score: float, *, by_title: bool) -> Verdict:
        subject = self._say("relevance.title" if by_title else "relevance.topic")
        if match.off_topic or not match.shared:
            words = self._listed((match.missing or match.shared)[:3])
            doubt = self._say("relevance.off" if match.off_topic else "relevance.unnamed", subject=subject, words=words)
            step = self._note("relevance.answer_first", self._proper[0], subject=subject)
            return Verdict(comment=doubt, next_steps=[] if by_title else [step])
        closest = max(self._proper, key=lambda span: meaning(key_words(self._sentences[span])) @ match.vector)
        close = match.closeness > -0.25
        words = self._listed(match.shared[:3])
        comment = [self._say("relevance.close" if close else "relevance.loose", subject=subject, words=words)]
        if close and score < 0.6:
            comment.append(self._say("relevance.thin"))
        return Verdict(
            comment=self._joined(comment),
            quotes=[self._quote(closest)],
            strengths=[self._note("relevance.direct", closest, subject=subject)] if close else [],
            next_steps=[] if close else [self._note("relevance.tie_back", self._proper[-1], subject=subject)],
        )

    def grammar(self) -> Verdict:
        kinds = Counter(mistake.kind for mistake in self._mistakes)
        run_ons = [span for span, length in self._lengths.items() if length > RUN_ON_WORDS]
        counts = self._separated(self._say(f"grammar.count.{kind}", count=count) for kind, count in kinds.most_common())
        comment = [
            self._say("grammar.found", counts=counts, words=self._words) if kinds else self._say("grammar.clean")
        ]
        ranked: list[tuple[float, Note]] = []
        if run_ons:
            longest = max(run_ons, key=self._lengths.__getitem__)
            comment.append(self._say("grammar.run_ons", count=len(run_ons), limit=RUN_ON_WORDS))
            ranked.append((2.5 * len(run_ons), self._note("grammar.split", longest, count=self._lengths[longest])))
        if self._standard["odd_phrasing"] > 1:
            comment.append(self._say("grammar.odd"))
        if self._words < _BRIEF_ESSAY and len(self._mistakes) <= 2:
            comment.append(self._say("grammar.little"))
        for kind, count in kinds.items():
            mendable = [each for each in self._mistakes if each.kind == kind and each.replacement]
            if mendable:
                worst = max(self._sentences, key=lambda span: min(3, len(_within(mendable, span))))
                shown = (_within(mendable, worst) or mendable)[:3]
                changes = dict.fromkeys(f"{self._essay.text[m.start : m.end]} → {m.replacement}" for m in shown)
                text = self._say(f"grammar.mend.{kind}", changes=self._separated(changes))
                around = worst if _within(mendable, worst) else (shown[0].start, shown[0].end)
                ranked.append((count, Note(text, self._quote(around, shown[0].start))))
        steps = [note for _, note in sorted(ranked, key=lambda entry: -entry[0])]
        clean = [s for s in self._proper if 12 <= self._lengths[s] <= 32 and not _within(self._mistakes, s)]
        careful = len(self._mistakes) <= self._words / 70 and self._standard["odd_phrasing"] < 0.5 and not run_ons
        strengths = [self._note("grammar.careful", clean[len(clean) // 2])] if clean and careful else []
        return _verdict(self._joined(comment), strengths, steps)

    def structure(self) -> Verdict:
        links = self._found(signposts.LINK)
        closing = self._having(signposts.CLOSING)[-1:] if closes(self._essay.flat) else []
        comment = [self._say("structure.paragraphs", count=max(1, len(self._paragraphs)))]
        comment.append(
            self._say("structure.links", words=self._listed(links[:4])) if links else self._say("structure.bare")
        )
        flow = self._standard["flow"]
        if len(self._proper) >= 8 and (flow > 0.7 or (flow < -0.7 and len(links) < 2)):
            comment.append(self._say("structure.flows" if flow > 0 else "structure.jumps"))
        comment.append(self._say("structure.closed" if closing else "structure.open"))
        if self._words < _BRIEF_ESSAY:
            comment.append(self._say("structure.brief"))
        linked = [span for span in self._having(signposts.LINK) if span not in closing]
        strengths = (
            [self._note("structure.signposted", min(linked, key=self._blemishes))] if linked and len(links) >= 2 else []
        )
        strengths += [self._note("structure.concludes", span) for span in closing]
        steps = []
        start, end = max(self._paragraphs, key=lambda span: span[1] - span[0], default=(0, 0))
        inside = [span for span in self._proper if start <= span[0] < end]
        if len(inside) >= 6 and count_words(self._essay.text[start:end]) > _LONG_PARAGRAPH:
            steps.append(self._note("structure.break_here", self._sharpest_turn(inside[2:-1])))
        if len(links) < 3 and len(self._proper) >= 4:
            openings = [span for span in self._proper[1:] if self._essay.text[span[0] - 1] == "\n"]
            unlinked = [span for span in openings if not signposts.LINK.search(self._sentences[span])]
            steps.append(self._note("structure.link_here", (unlinked or [self._sharpest_turn(self._proper)])[0]))
        if not closing and self._argues and self._standard["return_to_opening"] < 0:
            steps.append(self._note("structure.conclude", self._proper[-1]))
        first_words = {span: words_of(self._sentences[span])[0] for span in self._proper}
        word, count = Counter(first_words.values()).most_common(1)[0]
        if count >= max(4, len(first_words) / 3):
            last = [span for span in self._proper if first_words[span] == word][-1]
            steps.append(self._note("structure.vary", last, count=count, word=self._listed([word.capitalize()])))
        return _verdict(self._joined(comment), strengths, steps)

    def depth(self) -> Verdict:
        reasons, other_views = self._having(signposts.REASON), self._having(signposts.OTHER_VIEW)
        examples = sorted({*self._having(signposts.EXAMPLE), *self._having(signposts.QUOTATION)})
        moves = {"reasons": reasons, "examples": examples, "other_views": other_views}
        counts = [self._say(f"depth.count.{move}", count=len(spans)) for move, spans in moves.items() if spans]
        comment = [self._say("depth.found", counts=self._separated(counts)) if counts else self._say("depth.none")]
        if self._words < 2 * _BRIEF_ESSAY:
            comment.append(self._say("depth.room", count=self._words))
        strengths = [
            self._note(f"depth.praise.{move}", min(spans, key=self._blemishes))
            for move, spans in moves.items()
            if spans and self._words >= 40
        ]
        following = dict(pairwise(self._proper))
        supported = {*reasons, *examples}
        # A conclusion restates a claim whose reasons came before it.
        excused = {*supported, *self._having(signposts.CLOSING)}
        claims = [s for s in self._having(signposts.OPINION) if s not in excused and following.get(s) not in supported]
        middle = self._proper[len(self._proper) // 2]
        steps = []
        if claims and len(reasons) < max(2, self._words / 120):
            steps.append(self._note("depth.give_reason", claims[len(claims) // 2]))
        bare = [s for s in (*reasons, middle) if s not in examples and following.get(s) not in examples]
        if len(examples) < 2 and bare:
            steps.append(self._note("depth.give_example", bare[0]))
        ends = {end for _, end in self._paragraphs if '"' in self._essay.text[end - 2 : end]}
        if hanging := [span for span in self._having(signposts.QUOTATION) if span[1] in ends]:
            steps.append(self._note("depth.explain_quotation", hanging[0]))
        if self._argues and not other_views:
            steps.append(self._note("depth.other_side", self._having(signposts.OPINION)[0]))
        steps.append(self._note("depth.go_further", (examples or [middle])[-1]))
        return _verdict(self._joined(comment), strengths, steps)

    def _blemishes(self, span: Span) -> float:
        """For choosing a sentence to praise: one of a comfortable length, with few slips."""
        return abs(self._lengths[span] - 22) + 5 * len(_within(self._mistakes, span))

    def _sharpest_turn(self, spans: Sequence[Span]) -> Span:
        """The sentence that has least to do with the one before it."""
        vectors = {span: meaning(key_words(self._sentences[span])) for span in spans}
        return min(pairwise(spans), key=lambda pair: vectors[pair[0]] @ vectors[pair[1]])[1]

    def _having(self, signpost: re.Pattern[str]) -> list[Span]:
        return [span for span in self._proper if signpost.search(self._sentences[span])]

    def _found(self, signpost: re.Pattern[str]) -> list[str]:
        return list(dict.fromkeys(found.lower() for found in signpost.findall(self._essay.flat)))

    def _quote(self, span: Span, showing: int = 0) -> Quote:
        """A sentence, or as much of an endless one as a phone can show, with the place `showing` in it."""
        (start, end), text = span, self._essay.flat
        if showing - start > _LONGEST_QUOTE / 2 and end - start > _LONGEST_QUOTE:
            start = text.rfind(" ", start, showing - 40) + 1 or start
        if end - start > _LONGEST_QUOTE:
            end = max(text.rfind(" ", start, start + _LONGEST_QUOTE), start + _LONGEST_QUOTE // 2)
        return self._essay.quote(start, end)

    def _note(self, key: str, span: Span, **values: object) -> Note:
        return Note(self._say(key, **values), self._quote(span))

    def _say(self, key: str, **values: object) -> str:
        return PHRASES.text(self._language, f"feedback.{key}", **values)

    def _listed(self, words: Iterable[str]) -> str:
        return self._separated(self._say("quoted", word=word) for word in words)

    def _separated(self, parts: Iterable[str]) -> str:
        return ("、" if self._language in ("zh", "ja") else ", ").join(parts)

    def _joined(self, sentences: Iterable[str]) -> str:
        return ("" if self._language in ("zh", "ja") else " ").join(sentences)


def _within(mistakes: Iterable[Mistake], span: Span) -> list[Mistake]:
    return [mistake for mistake in mistakes if span[0] <= mistake.start < span[1]]


def _verdict(comment: str, strengths: list[Note], steps: list[Note]) -> Verdict:
    quotes = dict.fromkeys(note.quote for note in (*strengths[:1], *steps[:2]) if note.quote)
    return Verdict(comment=comment, quotes=list(quotes), strengths=strengths, next_steps=steps)
