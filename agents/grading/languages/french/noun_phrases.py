"""Agreement inside a French noun phrase: its determiner, its noun and their adjectives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agents.grading.languages.french.lexicon import inflect, inflections, plain
from agents.grading.languages.french.words import CLITICS, NUMERALS, SUBJECT_PRONOUNS, word_set
from agents.grading.languages.slips import LanguageSlip, cased_like
from agents.grading.languages.word_rules import TaggedWord, word_at

Features = frozenset[str]
"""The genders and numbers that a word may have, as `ms`, `fs`, `mp` and `fp`."""

SINGULAR, PLURAL = word_set("ms fs"), word_set("mp fp")
ANY = SINGULAR | PLURAL
DETERMINERS: dict[str, Features] = {
    **dict.fromkeys(word_set("le un ce cet du au aucun"), word_set("ms")),
    **dict.fromkeys(word_set("la une cette ma ta sa aucune"), word_set("fs")),
    **dict.fromkeys(word_set("l' mon ton son notre votre leur chaque"), SINGULAR),
    **dict.fromkeys(word_set("les des ces mes tes ses nos vos leurs aux plusieurs quelques") | NUMERALS, PLURAL),
    **dict.fromkeys(word_set("de d'"), ANY),
    "certains": word_set("mp"),
    "certaines": word_set("fp"),
}
_FEMININE = {"le": "la", "un": "une", "ce": "cette", "cet": "cette", "du": "de la", "au": "à la", "aucun": "aucune"}
_FEMININE |= {"mon": "ma", "ton": "ta", "son": "sa", "certains": "certaines"}
_OTHER_GENDER = _FEMININE | {feminine: masculine for masculine, feminine in reversed(_FEMININE.items())}
_BEFORE_NOUNS = word_set(
    """petit grand gros beau bel bon mauvais jeune vieux vieil nouveau nouvel joli long premier dernier autre seul
    vrai meilleur nombreux différent principal prochain ancien propre haut véritable certain faux deuxième"""
)
_INVARIABLE = word_set(
    """possible demi mi nu plein compris excepté passé vu ci-joint fort juste court haut bas cher clair bon droit net
    tel telle tels telles super standard orange marron debout ensemble grand sauf étant durant suivant soit mal bien
    exprès type multimédia"""
)
_COLOURS = word_set("bleu vert rouge jaune gris brun noir blanc rose châtain blond")
_DATES = word_set(
    """janvier février mars avril mai juin juillet août septembre octobre novembre décembre lundi mardi mercredi
    jeudi vendredi samedi dimanche"""
)


@dataclass(frozen=True)
class NounPhrase:
    start: int
    noun: int
    end: int
    """These count words, and `end` is the first word after the adjectives."""
    features: Features
    """It is empty if the determiner and the noun disagree."""


def noun_features(word: TaggedWord) -> Features:
    codes = frozenset(code for form in inflections(word.text) if form.part == "N" for code in form.codes)
    return codes | adjective_features(word) if word.has("ADJ") else codes or ANY


def adjective_features(word: TaggedWord) -> Features:
    forms = inflections(word.text)
    codes = (code for form in forms for code in form.codes if form.part == "A" or code[0] == "K")
    return frozenset(code.removeprefix("K") for code in codes) or ANY


def is_variable_adjective(word: TaggedWord) -> bool:
    return word.has("ADJ", "PARTICIPLE") and not word.has("PREP", "GERUND", *_INVARIABLE) and "-" not in word.text


def agreeing(word: TaggedWord, wanted: Features) -> str | None:
    """Returns the adjective or participle in the wanted gender and number, if only one spelling has them."""
    genders = {code[0] for code in adjective_features(word)}
    codes = [code for code in wanted if code[0] in genders] or list(wanted)
    spellings = {
        inflect(form.lemma, form.part, code if form.part == "A" else f"K{code}")
        for form in inflections(word.text)
        if form.part == "A" or any(code[0] == "K" for code in form.codes)
        for code in codes
    } - {None}
    return cased_like(word.text, str(spellings.pop())) if len(spellings) == 1 else None


def read_noun_phrase(words: Sequence[TaggedWord], start: int) -> NounPhrase | None:
    determiner = plain(word_at(words, start).text)
    if determiner not in DETERMINERS or words[start].has("NAME"):
        return None
    noun = start + 1
    while word_at(words, noun).has("NUMERAL", "très", "plus") or _precedes_noun(words, noun):
        noun += 1
    head = word_at(words, noun)
    if head.has("son", "ton", "grâce", "être") and noun > start + (not words[start].has("de", "d'")):
        return None
    if not head.has("NOUN") or "-" in head.text or len(head.text) < 3 or not _is_determiner(words, start):
        return None
    if word_at(words, noun - 1).has("très", "plus") or (
        noun > start + 1 and head.has("VERB") and _may_end(words, noun)
    ):
        return None
    features = DETERMINERS[determiner]
    if determiner in ("mon", "ton", "son") and not words[start + 1].has("VOWEL") and words[start + 1].text[0] != "h":
        features = word_set("ms")
    end = noun + 1
    while True:
        ahead = end + 1 if word_at(words, end).has("très", "plus", "trop", "assez", "si", "moins", "MANNER") else end
        word = word_at(words, ahead)
        if not word.has("ADJ", "PARTICIPLE") or word.has("PREP") or (word.has("VERB") and ahead == end):
            return NounPhrase(start, noun, end, features & noun_features(head))
        end = ahead + 1


def _precedes_noun(words: Sequence[TaggedWord], index: int) -> bool:
    word, following = word_at(words, index), word_at(words, index + 1)
    if not word.has("ADJ") or word.has("PARTICIPLE") or not following.has("NOUN"):
        return False
    return not word.has("NOUN") or any(form.lemma in _BEFORE_NOUNS for form in inflections(word.text))


def _may_end(words: Sequence[TaggedWord], index: int) -> bool:
    """Whether the adjective before this word may itself be the noun, as in "les jeunes lisent"."""
    return words[index - 1].has("jeunes", "jeune", "autres", "autre", "derniers", "dernier", "dernière", "premier")


def _is_determiner(words: Sequence[TaggedWord], index: int) -> bool:
    word, before, after = words[index], word_at(words, index - 1), word_at(words, index + 1)
    if word.has("le", "la", "les", "l'", "leur"):
        if after.has("INFINITIVE", "GERUND") or (after.has("VERB") and before.has(*SUBJECT_PRONOUNS, *CLITICS, "qui")):
            return False
        opens = before.has("EDGE", "PREP", "SURE_VERB", "INFINITIVE", "que", "tous", "toutes", "car", "si", "quand")
        return opens or not after.has("VERB") or word_at(words, index + 2).has("SURE_VERB")
    if word.has("de", "d'"):
        return not after.has("INFINITIVE", "ADV", "PARTICIPLE", "NUMERAL")
    if word.has("NUMERAL", "certains", "certaines", "plusieurs", "aucun", "aucune"):
        numbered = word.has("NUMERAL") and (before.has("NOUN", "NAME", "tous", "toutes", "le") or after.has(*_DATES))
        return not numbered and not (after.has("V3S" if word.has("aucun", "aucune") else "V3P"))
    if word.has("son", "ton"):
        return not before.has(*DETERMINERS, "ADJ", "de") or not after.has("ADJ", "VERB")
    return not (
        word.has("un", "une") and before.has("l'", "NUMERAL", "et", "la", "numéro") and after.has("VERB", "PLURAL")
    )


def find_phrase_slips(words: Sequence[TaggedWord]) -> Iterator[LanguageSlip]:
    for start in range(len(words)):
        if phrase := read_noun_phrase(words, start):
            if phrase.features:
                yield from _adjective_slips(words, phrase)
            elif not _is_listed_with_another(words, phrase.noun):
                yield from _determiner_slips(words, phrase)


def _is_listed_with_another(words: Sequence[TaggedWord], index: int) -> bool:
    """Two singular words may share a plural, as in "les langues française et anglaise"."""
    joined, other = word_at(words, index + 1), word_at(words, index + 2)
    alike = other.has("ADJ", "NOUN") and other.has("SINGULAR") and not other.has("VERB", *DETERMINERS)
    return words[index].has("SINGULAR") and (joined.has("/") or (joined.has("et", "ou", ",") and alike))


def _determiner_slips(words: Sequence[TaggedWord], phrase: NounPhrase) -> Iterator[LanguageSlip]:
    determiner, noun = words[phrase.start], words[phrase.noun]
    wanted, found = DETERMINERS[plain(determiner.text)], noun_features(noun)
    if noun.has("ADV", *_DATES) or (noun.has("ADJ") and word_at(words, phrase.noun + 1).has("NOUN", "NAME", "UNKNOWN")):
        return
    if {code[1] for code in wanted} & {code[1] for code in found}:
        # With "un amie", nobody can say whether the article or the noun is wrong.
        twin = noun.text.removesuffix("e") if noun.text.endswith("e") else noun.text + "e"
        twinned = any(form.part == "N" and form.everyday for form in inflections(twin))
        other = None if twinned or phrase.noun > phrase.start + 1 else _OTHER_GENDER.get(plain(determiner.text))
        if other and noun.has("VOWEL"):
            other = {"ce": "cet", "un": "un", "une": "une", "cette": "cette"}.get(other)
        mended = other and f"{cased_like(determiner.text, other)} {noun.text}"
        yield LanguageSlip(determiner.start, noun.end, "fr.gender", mended)
    elif wanted <= PLURAL and not determiner.has("leurs", "aux"):
        mended_words = [determiner.text]
        for word in words[phrase.start + 1 : phrase.noun]:
            fits = word.has("GRAMMAR") or adjective_features(word) & PLURAL
            mended_words.append(word.text if fits else agreeing(word, frozenset(f"{c[0]}p" for c in found)) or "")
        mended_words.append(_plural(noun) or "")
        yield LanguageSlip(
            determiner.start, noun.end, "fr.noun_number", " ".join(mended_words) if all(mended_words) else None
        )
    else:
        yield LanguageSlip(determiner.start, noun.end, "fr.noun_number")


def _plural(noun: TaggedWord) -> str | None:
    forms = [form for form in inflections(noun.text) if form.part == "N"]
    forms = [form for form in forms if form.everyday] or forms
    plurals = {inflect(form.lemma, "N", f"{code[0]}p") for form in forms for code in form.codes} - {None}
    plural = plurals.pop() if len(plurals) == 1 else None
    return plural and (plural.replace("oe", "œ") if "œ" in noun.text else plural)


def _adjective_slips(words: Sequence[TaggedWord], phrase: NounPhrase) -> Iterator[LanguageSlip]:
    others = earlier_features(words, phrase.start)
    for index in range(phrase.start + 1, phrase.end):
        word, follows = words[index], index > phrase.noun
        if (
            index == phrase.noun
            or word.has("GRAMMAR", "MANNER")
            or words[phrase.noun].has("gens", "air", "fois", "cas", "fait")
        ):
            continue
        if follows and (not is_variable_adjective(word) or _is_listed_with_another(words, index)):
            continue
        if follows and word.has(*_COLOURS) and word_at(words, index + 1).has("ADJ", "NOUN"):
            return
        allowed = phrase.features | others if follows else phrase.features
        if follows and word.has("NOUN") and word.text.endswith(("teur", "veur")):
            continue  # It may be a second noun, as in "une interface utilisateur".
        if not adjective_features(word) & allowed and not word.has("demi", "super", "mini"):
            yield LanguageSlip(word.start, word.end, "fr.adjective", agreeing(word, phrase.features))


def earlier_features(words: Sequence[TaggedWord], start: int) -> Features:
    """Returns what else a later word may agree with: in "la fille du voisin assise", it is not the nearest noun."""
    found: set[str] = set()
    attached = words[start].has("de", "d'", "du", "des", "au", "aux")
    if not attached and not word_at(words, start - 1).has("PREP", "et", "ou", ",", "que"):
        return frozenset()
    if words[0].has("PREP") and [word.text for word in words[:start]].count(",") == 1 and words[start - 1].has(","):
        return frozenset()  # What came before was only an opening, such as "Dans notre société,".
    for word in reversed(words[max(0, start - 14) : start]):
        if word.has("SURE_VERB") or (word.has("INFINITIVE") and not word.has("NOUN")):
            break
        if word.has("NAME", "UNKNOWN", "un", "une", "celui", "celle", "ceux", "celles", ")", "»", '"'):
            found |= SINGULAR if word.has("un", "une") else ANY
        elif word.has("NOUN"):
            found |= noun_features(word)
        elif word.has("chose", "rien", "quelqu'un", "ce"):
            found.add("ms")
        elif word.has("et", "ou", ","):
            found |= PLURAL
    return frozenset(found)
