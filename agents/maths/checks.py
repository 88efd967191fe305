"""The functions to call in the isolation pool, with `preload=PRELOAD`. Importing this module loads no algebra.

None of them raises on bad input, and each gives up on its own after a few seconds.
"""

from agents.maths.schema import KeyCheck, Kind, Locale, Task, Verdict

PRELOAD_ANSWERS = ("agents.maths.judge",)
PRELOAD = (*PRELOAD_ANSWERS, "agents.maths.keys")


def check_answer(student: str, key: str | None, kind: Kind, locale: Locale, question: str = "") -> Verdict:
    """Judge an answer typed on a phone, in ASCII or in LaTeX. With no key, only the form matters.

    Given the `question`, an answer that only copies one of its formulas is not accepted.
    """
    from agents.maths.judge import judge

    return judge(student, key, kind, locale, question)


def verify_key(text: str, answer: str, kind: Kind, locale: Locale, task: Task | None = None) -> KeyCheck:
    """Work a question out with SymPy, and compare the result with its key.

    `text` is the Markdown and LaTeX that the pupil sees. The task must use its formulas and agree with its wording.
    Where the wording is plain, the task is read from the text, whatever `task` says.
    """
    from agents.maths.keys import verify

    return verify(text, answer, kind, locale, task or Task())


def answer_latex(answer: str, locale: Locale) -> str | None:
    """An answer in any notation that `check_answer` reads, as LaTeX without `$`. None when it is not mathematics."""
    from agents.maths.keys import typeset_answer

    return typeset_answer(answer, locale)
