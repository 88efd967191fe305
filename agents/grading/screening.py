"""What code finds out before anything is marked. It runs in the isolation pool."""

from dataclasses import dataclass

from agents.grading.manuscript import WORD, Manuscript, count_words
from agents.grading.quotations import Finder
from agents.grading.repetition import echoes, is_padding, pasted_passages, repeated_sentences, whole_copies
from agents.grading.schema import Flag, Quote

PRELOAD = ("agents.grading.orders", "agents.grading.welfare", "agents.grading.scorer.legibility")
FEWEST_WORDS = 20


@dataclass(frozen=True)
class Screening:
    essay: Manuscript
    """What is marked, by either engine: the text without its orders to the marker and its repeats."""
    finder: Finder
    words: int
    fresh_words: int
    """Those of `essay` that do not echo an earlier phrase."""
    english: bool
    flags: list[Flag]
    set_aside: list[Quote]
    welfare_concern: bool
    with_leads: Manuscript | None = None
    """`essay` with the words just before its orders, if any went. They may be the pupil's own, slips and all."""


def screen(text: str) -> Screening:
    # Imported here to keep their patterns and word lists out of the main process.
    from agents.grading.orders import find_orders
    from agents.grading.scorer.legibility import is_english, is_gibberish
    from agents.grading.welfare import suggests_danger

    essay = whole = Manuscript.of(text)
    flags: list[Flag] = []
    set_aside: list[Quote] = []
    for find in (find_orders, whole_copies, pasted_passages, repeated_sentences):
        if spans := find(essay):
            if find is find_orders or is_padding(spans, essay):
                flags.append("addresses_marker" if find is find_orders else "repeated_text")
            set_aside += [essay.quote(*span) for span in spans]
            essay = essay.without(spans)
    words = WORD.findall(essay.flat.casefold())
    if essay.text and is_gibberish(essay.flat):
        flags.append("gibberish")
    elif len(words) < FEWEST_WORDS:
        flags.append("too_short")
    return Screening(
        essay=essay,
        finder=Finder(essay),
        words=count_words(whole.text),
        fresh_words=echoes(words).count(False),
        english=is_english(essay.flat),
        flags=list(dict.fromkeys(flags)),
        set_aside=sorted(set_aside, key=lambda quote: quote.start),
        welfare_concern=suggests_danger(text),
        with_leads=_with_leads(whole, essay) if "addresses_marker" in flags else None,
    )


def _with_leads(whole: Manuscript, screened: Manuscript) -> Manuscript | None:
    from agents.grading.orders import find_orders

    essay = whole.without(find_orders(whole, with_lead=False))
    for find in (whole_copies, pasted_passages, repeated_sentences):
        essay = essay.without(find(essay))
    return None if essay.text == screened.text else essay


def unscreened(text: str) -> Screening:
    """Stands in when screening ran out of time or memory. It holds nothing to mark."""
    nothing = Manuscript.of("")
    return Screening(nothing, Finder(nothing), len(text.split()), 0, False, [], [], False)
