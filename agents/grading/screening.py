"""What code finds out before anything is marked. It runs in the isolation pool."""

from collections.abc import Callable
from dataclasses import dataclass

from agents.grading.manuscript import WIDE, WORD, Manuscript, Span, count_words
from agents.grading.quotations import Finder
from agents.grading.repetition import echoes, is_padding, pasted_passages, repeated_sentences, whole_copies
from agents.grading.schema import Aside, AsideReason, Flag
from agents.language import Language

PRELOAD = (
    "agents.grading.orders",
    "agents.grading.welfare",
    "agents.grading.framing",
    "agents.grading.scorer.legibility",
)
FEWEST_WORDS = 20


@dataclass(frozen=True)
class Screening:
    essay: Manuscript
    """What is marked, by either engine: the text without the passages in `set_aside`."""
    finder: Finder
    words: int
    fresh_words: int
    """Those of `essay` that do not echo an earlier phrase."""
    written_in: Language | None
    """None for any other language."""
    flags: list[Flag]
    set_aside: list[Aside]
    welfare_concern: bool
    topic: str = ""
    """The one that was set, or else the one that a line above the essay states."""
    with_leads: Manuscript | None = None
    """`essay` with the words just before its orders, if any went. They may be the pupil's own, slips and all."""


def screen(text: str, topic: str = "") -> Screening:
    # Imported here to keep their patterns and word lists out of the main process.
    from agents.grading.framing import stated_topic
    from agents.grading.orders import find_orders
    from agents.grading.scorer.legibility import is_english, is_gibberish, language_of
    from agents.grading.welfare import suggests_danger

    whole = Manuscript.of(text)
    if WIDE.search(whole.text) and is_english((narrow := whole.narrowed()).flat):
        whole = narrow
    topic = topic.strip() or stated_topic(whole)
    essay, set_aside, flags = _trimmed(whole, find_orders(whole), topic)
    words = WORD.findall(essay.flat.casefold())
    if essay.text and is_gibberish(essay.flat):
        flags.append("gibberish")
    elif len(words) < FEWEST_WORDS:
        flags.append("too_short")
    with_leads = None
    if "addresses_marker" in flags:
        with_leads = _trimmed(whole, find_orders(whole, with_lead=False), topic)[0]
    return Screening(
        essay=essay,
        finder=Finder(essay),
        words=count_words(whole.text),
        fresh_words=echoes(words).count(False),
        written_in=language_of(essay.flat),
        flags=list(dict.fromkeys(flags)),
        set_aside=sorted(set_aside, key=lambda aside: aside.start),
        welfare_concern=suggests_danger(text),
        topic=topic,
        with_leads=with_leads if with_leads and with_leads.text != essay.text else None,
    )


def _trimmed(whole: Manuscript, orders: list[Span], topic: str) -> tuple[Manuscript, list[Aside], list[Flag]]:
    """The essay alone, the passages that were taken out of it, and the flags that they raise."""
    from agents.grading import framing

    searches: list[tuple[AsideReason, Callable[[Manuscript], list[Span]]]] = [
        ("order", lambda _: orders),
        ("repeat", whole_copies),
        ("repeat", pasted_passages),
        ("repeat", repeated_sentences),
        ("heading", framing.heading),
        ("question", lambda essay: framing.copied_question(essay, topic)),
        ("references", framing.references),
    ]
    essay, set_aside = whole, []
    flags: list[Flag] = []
    for reason, search in searches:
        if spans := search(essay):
            if reason == "order":
                flags.append("addresses_marker")
            elif reason == "repeat" and is_padding(spans, essay):
                flags.append("repeated_text")
            set_aside += [essay.aside(span, reason) for span in spans]
            essay = essay.without(spans)
    return essay, set_aside, flags


def unscreened(text: str) -> Screening:
    """Stands in when screening ran out of time or memory. It holds nothing to mark."""
    nothing = Manuscript.of("")
    return Screening(nothing, Finder(nothing), len(text.split()), 0, None, [], [], False)
