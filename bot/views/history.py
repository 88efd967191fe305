"""Past turns, and the steps of a run."""

import time
from collections.abc import Sequence

from agents.trace import Step
from bot.locales import Words
from bot.messages import Block, bold, heading, italic, lines, paragraph, preformatted, shorten
from storage.sessions import Turn

_SIGNS = {"passed": "✓", "failed": "✗", "unchecked": "?", "error": "!"}


def history_page(latest_first: Sequence[Turn], words: Words) -> list[Block]:
    entries = (
        lines(
            [
                italic(time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(turn.created_at))),
                bold(shorten(turn.asked, 100)),
                shorten(turn.answered, 200),
            ]
        )
        for turn in reversed(latest_first)
    )
    return [heading(words("core.history.title")), *entries]


def trace_view(job: str, steps: Sequence[Step], seconds: float, words: Words) -> list[Block]:
    calls = sum(step.kind == "model" for step in steps)
    tokens = sum(step.tokens for step in steps)
    return [
        heading(words("core.trace.title", job=job)),
        preformatted("\n".join(_branch(steps, None, 0, words))),
        paragraph(words("core.trace.total", seconds=words.number(seconds, 2), count=calls, tokens=tokens)),
    ]


def _branch(steps: Sequence[Step], parent: int | None, depth: int, words: Words) -> list[str]:
    rows = []
    for step in steps:
        if step.parent == parent:
            rows += ["  " * depth + _describe(step, words), *_branch(steps, step.number, depth + 1, words)]
    return rows


def _describe(step: Step, words: Words) -> str:
    name = " ".join(filter(None, [words(f"core.trace.{step.kind}"), step.model or step.name, _SIGNS.get(step.outcome)]))
    tokens = f"{step.prompt_tokens}+{step.completion_tokens}" if step.tokens else ""
    duration = "" if step.kind == "handoff" else f"{step.seconds * 1000:.0f} ms"
    return " · ".join(filter(None, [name, step.detail, tokens, duration]))
