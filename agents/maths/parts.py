"""Questions that hold several, or that offer options."""

import re

from agents.maths.schema import Task

_PART = re.compile(r"(?:^|(?<=[\s*]))\(?([a-h])[.)]\**\s")
_OPTION = re.compile(r"(?:^|(?<=[\s*]))\(?([A-E])\s?[.):．、]\**")
_FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$]+\$|\\\(.+?\\\)", re.DOTALL)
_BETWEEN_RESULTS = re.compile(r";|,\s|\s(?:et|and)\s|\n")


def _lettered(text: str, marker: re.Pattern[str]) -> tuple[str, list[str]]:
    """Returns what comes before the first letter, and what follows each."""
    outside = _FORMULA.sub(lambda formula: "§" * len(formula[0]), text)
    marks = list(marker.finditer(outside))
    if len(marks) < 2 or not "abcdefgh".startswith("".join(mark[1] for mark in marks).lower()):
        return text, []
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    pieces = [text[mark.end() : end].strip().rstrip(";,*- \n") for mark, end in zip(marks, ends, strict=True)]
    return text[: marks[0].start()].rstrip("*- \n"), pieces


def split_parts(text: str, answer: str) -> list[tuple[str, str]]:
    """Returns each of (a), (b)… as a question of its own, with its answer."""
    (stem, parts), (_, answers) = _lettered(text, _PART), _lettered(answer, _PART)
    if len(parts) != len(answers):
        return []
    return [(f"{stem} {part}", each) for part, each in zip(parts, answers, strict=True)]


def chosen_option(text: str, answer: str) -> tuple[str, str] | None:
    """Returns a multiple-choice question without its options, and the option that the answer's letter names."""
    letter = re.fullmatch(r"\(?([A-Ea-e])[.)]?", answer.strip())
    if not letter:
        return None
    stem, options = _lettered(text, _OPTION if _lettered(text, _OPTION)[1] else _PART)
    place = "abcde".index(letter[1].lower())
    return (stem, options[place]) if place < len(options) else None


def split_task(task: Task, answer: str) -> list[tuple[Task, str]]:
    """Splits "Find f(2) and f(3)" into two tasks, each with its answer."""
    if task.operation == "image":
        tasks = [task.model_copy(update={"given": [value]}) for value in task.given]
    elif task.operation in ("evaluate", "simplify", "expand", "factorise") and "=" not in "".join(task.formulas):
        tasks = [task.model_copy(update={"formulas": [formula]}) for formula in task.formulas]
    else:
        return []
    answers = _BETWEEN_RESULTS.split(answer)
    return list(zip(tasks, answers, strict=True)) if len(tasks) == len(answers) > 1 else []
