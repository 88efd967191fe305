"""Harper, with only the rules that hold on pupils' essays, and with a bound on its memory."""

import harper

# On pupils' essays, these are often wrong or a matter of taste. Harper's spelling check would double its time.
_UNUSED_RULES = """SpellCheck CompoundNouns DisjointPrefixes MassNouns MissingTo ModalBeAdjective NominalWants NotTo
    ImplementIn HowTo InflectedVerbAfterTo PhrasalVerbAsCompoundNoun SplitWords AvoidCurses LongSentences SingleBe
    MissingPreposition MultipleSequentialPronouns TheMy TheyToThem ThatThan MergeWords GoodAt PossessiveYour PronounKnew
    AWhile OkToOkay ThisTypeOfThing Oftentimes RedundantThat Themself FindOut WrongNegative ToTooIdioms Respond
    TheirToTheyre VeryUnique OhMyGod Therein Months TakeControlOf QuantifierNeedsOf ToTo DoubleModal WillNonLemma
    ThereIsAgreement MissingDeterminer ProgressiveNeedsBe QuantifierNumeralConflict AsHow DoToDueTo OutOfDate
    SubjunctiveWasToWere RegularIrregulars AskNoPreposition ToAdverb TheHowWhy FillerWords ThrowAway ByAccident
    ExpandMemoryShorthands ThatWhich"""
_CHARACTERS_PER_LINTER = 42_000
"""A linter remembers what it has read, at about 1 MB for 1,000 characters, so it is then replaced."""


class Linter:
    def __init__(self) -> None:
        self._linter: harper.Linter | None = None
        self._characters_read = 0

    def prepare(self) -> harper.Linter:
        if self._linter is None or self._characters_read > _CHARACTERS_PER_LINTER:
            self._linter, self._characters_read = None, 0  # frees the old one first
            self._linter = harper.Linter()
            self._linter.set_lint_config(dict.fromkeys(_UNUSED_RULES.split(), False))
        return self._linter

    def lints(self, text: str) -> dict[str, list[harper.Lint]]:
        """Harper's findings, by the name of the rule."""
        linter = self.prepare()
        self._characters_read += len(text)
        return linter.organized_lints(text, language="plaintext")


LINTER = Linter()
