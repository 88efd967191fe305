"""Practice questions and feedback, as Unicode text."""

from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.schema import DIFFICULTIES, TOPIC_NAMES, GeneratedQuestion
from agents.maths.schema import Verdict
from bot.locales import Words
from bot.media.typeset.unicode import to_unicode
from bot.messages import Block, Paragraph, bold, bullets, button, heading, italic, lines, paragraph, row

_WEAK_SHOWN = 5
_EXAMPLES = {
    "en": {
        "set": "x = -1 or x = 3",
        "interval": "x ≥ 2   ·   [2, +inf)",
        "tuple": "(2, -3)",
        "scientific": "3.5×10^-4",
    },
    "fr": {"set": "{-1 ; 3}", "interval": "]-inf ; 1] U [2 ; 5[", "tuple": "(2 ; -3)", "scientific": "3,5×10^-4"},
}
_OTHER_EXAMPLES = {"equation": "y = 2x - 1", "single_fraction": "(x + 1)/(2x)"}
_USUAL_EXAMPLE = "3/4   ·   x^2 - 9   ·   2sqrt(3)"


def opening(words: Words, in_group: bool) -> list[Block]:
    text = words("practice.opening_group" if in_group else "practice.opening")
    return [paragraph(italic(text if words.language in _EXAMPLES else text + words("practice.wording")))]


def question(asked: GeneratedQuestion, number: int, words: Words) -> list[Block]:
    stars = "".join("★" if level <= asked.difficulty else "☆" for level in DIFFICULTIES)
    title = words("practice.question", number=number, skill=SKILLS[asked.skill].names[words.language], stars=stars)
    blocks: list[Block] = [heading(title), paragraph(to_unicode(asked.text))]
    if example := _example(asked):
        blocks.append(paragraph(italic(words("practice.example", example=example))))
    return blocks


def _example(asked: GeneratedQuestion) -> str | None:
    return (_EXAMPLES[asked.locale] | _OTHER_EXAMPLES).get(asked.kind)


def buttons(asked: GeneratedQuestion, hinted: bool, words: Words) -> list[Block]:
    label, step = ("solution", "hint") if hinted else ("hint", "first_hint")
    return [
        row(
            button(words(f"practice.buttons.{label}"), "practice", step, asked.seed),
            button(words("practice.buttons.skip"), "practice", "skip", asked.seed),
        ),
        row(
            button(words("practice.buttons.topic"), "practice_topic"),
            button(words("practice.buttons.stop"), "practice", "stop", asked.seed),
        ),
    ]


def right(asked: GeneratedQuestion, words: Words) -> Paragraph:
    return paragraph(words("practice.right", answer=to_unicode(f"${asked.answer_latex}$")))


def remark(verdict: Verdict, asked: GeneratedQuestion, words: Words) -> Paragraph:
    cause = "" if verdict.code == "different" else words(f"practice.causes.{verdict.code}")
    text = words(f"practice.{verdict.outcome}", cause=cause).strip()
    if verdict.outcome == "unreadable" and asked.kind != "choice":
        return lines([text, italic(words("practice.example", example=_example(asked) or _USUAL_EXAMPLE))])
    return paragraph(text)


def hint(asked: GeneratedQuestion) -> Paragraph:
    return paragraph("💡 ", to_unicode(asked.hint))


def solution(asked: GeneratedQuestion, words: Words) -> list[Block]:
    steps = [to_unicode(step) for step in asked.solution.split("\n\n") if step != f"${asked.answer_latex}$"]
    answer = words("practice.answer", answer=to_unicode(f"${asked.answer_latex}$"))
    return [lines([bold(words("practice.buttons.solution")), *steps, bold(answer)])]


def topic_menu(words: Words) -> list[Block]:
    topics = [row(button(names[words.language], "practice_topic", topic)) for topic, names in TOPIC_NAMES.items()]
    return [
        *topics,
        row(*(button(words(f"practice.buttons.{name}"), "practice_topic", name) for name in ("weak", "all"))),
    ]


def summary(right: int, finished: int, weak: list[str], words: Words) -> list[Block]:
    text = words("practice.summary", right=right, count=finished) if finished else words("practice.stopped")
    again = [button(words("practice.buttons.again"), "practice_topic")]
    if not weak:
        return [paragraph(text), row(*again)]
    names = bullets(SKILLS[skill].names[words.language] for skill in weak[:_WEAK_SHOWN])
    again.insert(0, button(words("practice.buttons.weak"), "practice_topic", "weak"))
    return [paragraph(text), paragraph(bold(words("practice.to_work_on")), "\n", names.spans), row(*again)]
