"""Writes a poem with no model. Call it in the isolation pool: `await context.isolated(compose, scene, form, …)`."""

from agents.language import Language
from agents.verse.schema import Composition, Form, Length, Scene

_FORMS: dict[Language, tuple[Form, ...]] = {
    "zh": ("qijue", "wujue", "free"),
    "ja": ("haiku", "free"),
    "en": ("haiku", "free"),
    "fr": ("haiku", "free"),
}


def composable_forms(language: Language) -> tuple[Form, ...]:
    """The forms that `compose` can write in a language."""
    return _FORMS[language]


def compose(scene: Scene, form: Form, language: Language, seed: int, length: Length = "usual") -> Composition:
    """The same arguments give the same poem, and it passes its check.

    `length` bears on free verse alone: 4 lines, 6 to 8, or 10 to 12. Raises ValueError for a form that is not among
    `composable_forms(language)`.
    """
    raise NotImplementedError("the word bank lands in the next commits")
