"""Strengths and next steps from an essay's outline. Each rests on a sentence, and says only what was found."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from agents.grading.languages.outline import LINKS, LanguageOutline, Sentence, read_outline
from agents.grading.manuscript import Manuscript
from agents.grading.rubric import Aspect
from agents.grading.verdict import EssayVerdict, Note
from agents.grading.wording import PHRASES
from agents.language import Language

# Lengths are in French words.
_LONG_PARAGRAPH = 170
_LONG_SINGLE_PARAGRAPH = 70
_THIN_PARAGRAPH = 18
_TIC = 4


@dataclass(frozen=True)
class _Finding:
    kind: str
    """It names the phrase, too."""
    sentence: Sentence
    weight: float
    values: dict[str, object] = field(default_factory=dict)


def judge_writing(essay: Manuscript, written_in: Language, reader: Language) -> dict[Aspect, EssayVerdict]:
    outline = read_outline(essay, written_in)
    if not outline.sentences:
        return {}

    def notes(*groups: Iterator[_Finding]) -> list[Note]:
        findings = sorted((each for group in groups for each in group), key=lambda each: -each.weight)
        return [Note(say(each.kind, **each.values), each.sentence.quote, each.kind, each.weight) for each in findings]

    def say(key: str, **values: object) -> str:
        return PHRASES.text(reader, f"languages.{key}", **values)

    links = _links(outline)
    shape = say("paragraphs", count=len(outline.paragraphs))
    shape += say("links", words=_listed(links[:6], outline)) if links else say("no_links")
    reasons, examples = len(outline.doing("cause", "consequence")), len(outline.doing("example"))
    if outline.argues:
        support = say("support", reasons=reasons, examples=examples)
        strengths, steps = notes(_argument_strengths(outline)), notes(_argument_steps(outline))
    else:
        support = say("story", speech=len(outline.doing("speech")), similes=len(outline.doing("simile")))
        strengths, steps = notes(_story_strengths(outline)), notes(_story_steps(outline))
    return {
        "structure": EssayVerdict(
            comment=shape, strengths=notes(_shape_strengths(outline)), next_steps=notes(_shape_steps(outline))
        ),
        "depth": EssayVerdict(
            comment=support if outline.argues or outline.narrates else "", strengths=strengths, next_steps=steps
        ),
    }


def _links(outline: LanguageOutline) -> list[str]:
    roles = LINKS if not outline.narrates else (*LINKS, "time")
    words = (word for each in outline.sentences for role in roles for word in each.signposts.get(role, ()))
    links = list(dict.fromkeys(word.lower() for word in words))
    return [link for link in links if not any(link != other and link in other for other in links)]


def _listed(words: list[str], outline: LanguageOutline) -> str:
    return (", " if outline.language == "fr" else "、").join(words)


def _length(paragraph: list[Sentence]) -> float:
    return sum(sentence.length for sentence in paragraph)


def _conclusion(outline: LanguageOutline) -> Sentence | None:
    last = outline.paragraphs[-1] if len(outline.paragraphs) > 1 else outline.sentences[-2:]
    return next((each for each in last if each.does("conclusion") and each is not outline.sentences[0]), None)


def _shape_strengths(outline: LanguageOutline) -> Iterator[_Finding]:
    if outline.argues and (plan := next((each for each in outline.paragraphs[0] if each.does("plan")), None)):
        yield _Finding("plan", plan, 2)
    signposted = [
        paragraph[0] for paragraph in outline.paragraphs[1:] if paragraph[0].does("order", "addition", "contrast")
    ]
    if len(signposted) >= 2:
        words = [sentence.signpost("order", "addition", "contrast") for sentence in signposted[:3]]
        yield _Finding("signposted", signposted[1], 2, {"words": _listed(words, outline)})
    elif len(links := _links(outline)) >= 3:
        linked = max(outline.sentences, key=lambda each: sum(role in each.signposts for role in (*LINKS, "time")))
        yield _Finding("linked", linked, 1, {"words": _listed(links[:4], outline)})
    if outline.argues and (conclusion := _conclusion(outline)):
        yield _Finding("concluded", conclusion, 1.2, {"word": conclusion.signpost("conclusion")})
    if len(outline.paragraphs) >= 3 and all(_length(each) <= _LONG_PARAGRAPH for each in outline.paragraphs):
        yield _Finding("paragraphed", outline.paragraphs[1][0], 0.5, {"count": len(outline.paragraphs)})


def _shape_steps(outline: LanguageOutline) -> Iterator[_Finding]:
    longest, single = max(outline.paragraphs, key=_length), len(outline.paragraphs) == 1
    if len(longest) >= 4 and _length(longest) > (_LONG_SINGLE_PARAGRAPH if single else _LONG_PARAGRAPH):
        turns = [each for each in longest[2:-1] if each.does("order", "addition", "contrast", "concession", "time")]
        turn = turns[len(turns) // 2] if turns else longest[len(longest) // 2]
        yield _Finding("one_block" if single else "long_paragraph", turn, 3 if single else 1.5)
    if outline.argues:
        if not _conclusion(outline) and not any(each.does("position") for each in outline.sentences[-2:]):
            yield _Finding("conclude", outline.sentences[-1], 2, {"words": outline.suggestion("conclusion")})
        openings = [paragraph[0] for paragraph in outline.paragraphs[2:-1]]
        if abrupt := next((each for each in openings if not each.does(*LINKS, "example")), None):
            yield _Finding("link_here", abrupt, 1.5, {"words": outline.suggestion("link")})
    elif len(outline.sentences) >= 5 and not _links(outline):
        words = outline.suggestion("time" if outline.narrates else "link")
        yield _Finding("link_sentences", outline.sentences[len(outline.sentences) // 2], 2, {"words": words})
    tics = Counter(word.lower() for each in outline.sentences for word in each.signposts.get("tic", ()))
    for word, count in tics.most_common(1):
        if count >= max(_TIC, len(outline.sentences) / 4):
            using = [each for each in outline.doing("tic") if word in map(str.lower, each.signposts["tic"])]
            yield _Finding("vary", using[-1], 1 + count / 5, {"word": word, "count": count})


def _argument_strengths(outline: LanguageOutline) -> Iterator[_Finding]:
    sentences = outline.sentences
    for index, sentence in enumerate(sentences):
        if sentence.does("concession") and any(each.does("contrast") for each in sentences[index : index + 3]):
            yield _Finding("answers_objection", sentence, 3)
            break
    if examples := outline.doing("example"):
        yield _Finding("example", max(examples, key=lambda each: each.length), 2.5)
    if reasons := [each for each in outline.doing("cause") if not each.does("plan")]:
        reason = max(reasons, key=lambda each: each.length)
        yield _Finding("reason", reason, 1.5, {"word": reason.signpost("cause")})
    if position := next((each for each in sentences[:3] if each.does("position")), None):
        yield _Finding("position", position, 1.4)


def _argument_steps(outline: LanguageOutline) -> Iterator[_Finding]:
    body = outline.paragraphs[1:-1] or outline.paragraphs
    claims = [paragraph for paragraph in body if not paragraph[0].does("concession")] or body
    if bare := [each for each in claims if not any(sentence.does("example", "speech") for sentence in each)]:
        weight = 1.6 if outline.doing("example") else 2.6
        yield _Finding("add_example", min(bare, key=_length)[0], weight, {"words": outline.suggestion("example")})
    if not outline.doing("cause", "consequence"):
        yield _Finding("add_reason", claims[0][0], 2.2, {"words": outline.suggestion("cause")})
    if not outline.doing("concession", "contrast"):
        claim = (outline.doing("position") or claims[-1])[0]
        yield _Finding("other_side", claim, 1.8, {"words": outline.suggestion("concession")})
    if not outline.doing("position", "plan") and not any(mark in _opening(outline) for mark in "?？"):
        yield _Finding("state_position", outline.paragraphs[0][-1], 1, {"words": outline.suggestion("position")})
    for paragraph in outline.paragraphs[1:-1]:
        if len(paragraph) > 1 and paragraph[-1].does("example") and not paragraph[-1].does("consequence", "cause"):
            yield _Finding("explain_example", paragraph[-1], 1.7)
            break
    if thin := [each for each in outline.paragraphs[1:-1] if len(each) == 1 and _length(each) < _THIN_PARAGRAPH]:
        yield _Finding("develop", thin[0][0], 1.5)


def _opening(outline: LanguageOutline) -> str:
    return "".join(sentence.quote.text for sentence in outline.paragraphs[0])


def _story_strengths(outline: LanguageOutline) -> Iterator[_Finding]:
    if similes := outline.doing("simile"):
        yield _Finding("simile", similes[0], 2.5)
    if outline.narrates and (speech := outline.doing("speech")):
        yield _Finding("speech", speech[0], 2.2)
    if reflection := [each for each in outline.sentences[-3:] if each.does("reflection")]:
        yield _Finding("reflection", reflection[0], 2)
    if reasons := outline.doing("cause"):
        yield _Finding("reason", reasons[0], 1, {"word": reasons[0].signpost("cause")})


def _story_steps(outline: LanguageOutline) -> Iterator[_Finding]:
    if feelings := outline.doing("feeling"):
        word = feelings[0].signpost("feeling").rstrip("！")
        yield _Finding("show_feeling", feelings[0], 1.5 + len(feelings) / 3, {"word": word})
    middle = outline.sentences[len(outline.sentences) // 2]
    if outline.narrates and not outline.doing("reflection"):
        yield _Finding("reflect", outline.sentences[-1], 1.6)
    if outline.narrates and not outline.doing("speech"):
        yield _Finding("add_speech", middle, 1.2)
    if not outline.narrates and not outline.doing("example", "simile"):
        yield _Finding("add_detail", middle, 1.2)
