"""Agreement across a French clause: the subject with its verb, and with what follows être or avoir."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agents.grading.languages.french.lexicon import inflect, inflections, plain
from agents.grading.languages.french.noun_phrases import (
    ANY,
    PLURAL,
    SINGULAR,
    Features,
    NounPhrase,
    adjective_features,
    agreeing,
    earlier_features,
    is_variable_adjective,
    read_noun_phrase,
)
from agents.grading.languages.french.words import FINITE_TENSES, word_set
from agents.grading.languages.slips import LanguageSlip
from agents.grading.languages.word_rules import TaggedWord, word_at

_PRONOUNS: dict[str, tuple[str, Features]] = {
    "je": ("1s", SINGULAR),
    "j'": ("1s", SINGULAR),
    "tu": ("2s", SINGULAR),
    "il": ("3s", word_set("ms")),
    "elle": ("3s", word_set("fs")),
    "on": ("3s", ANY),
    "cela": ("3s", word_set("ms")),
    "ça": ("3s", word_set("ms")),
    "personne": ("3s", word_set("ms")),
    "chacun": ("3s", word_set("ms")),
    "nous": ("1p", PLURAL),
    "vous": ("2p", ANY),
    "ils": ("3p", word_set("mp")),
    "elles": ("3p", word_set("fp")),
    "certains": ("3p", word_set("mp")),
    "ceux": ("3p", word_set("mp")),
}
_ALWAYS_SUBJECTS = word_set("je j' tu il on ils")
_OPENERS = word_set("EDGE car mais quand lorsque lorsqu' puisque puisqu' si où dont ; : «")
_BEFORE_QUE = word_set("VERB PARTICIPLE INFINITIVE parce alors tandis et mais donc bien afin pour dès ce vrai certain")
_COLLECTIVES = word_set(
    """plupart majorité minorité moitié tiers quart partie nombre foule dizaine douzaine vingtaine centaine millier
    million milliard multitude ensemble groupe série
    genre type sorte quantité infinité reste totalité tas peu grand bande poignée"""
)
_QUANTITIES = ("beaucoup", "la plupart", "de plus en plus", "de moins en moins")
_TIMES = word_set("jour jours soir soirs matin matins nuit nuits année années fois lendemain semaine veille été hiver")
_LINKING_VERBS = ("=être", "=sembler", "=devenir", "=paraître", "=rester", "=demeurer")
_EARLY_OBJECTS = word_set("que qu' l' les la me m' te t' nous vous en quel quelle quels quelles combien lesquels")
_UNCHANGING = word_set("été fait laissé pu dû voulu fallu eu dit cru pensé vécu duré coûté dormi couru parlé menti")
_TAKE_A_CLAUSE = word_set("idée impression preuve certitude chance sensation conviction raison façon manière heures")
# These never take an indirect object, so their participle always agrees after "se".
_REFLEXIVE = word_set(
    """=lever =réveiller =coucher =promener =asseoir =endormir =enfuir =souvenir =tromper =rencontrer =retrouver
    =amuser =arrêter =approcher =installer =perdre =sentir =battre =disputer =évanouir =envoler =diriger =inquiéter"""
)


@dataclass(frozen=True)
class _Subject:
    start: int
    end: int
    person: str
    features: Features
    is_pronoun: bool


def find_clause_slips(words: Sequence[TaggedWord]) -> Iterator[LanguageSlip]:
    for start in range(len(words)):
        for subject in _subjects(words, start):
            index = subject.end
            while word_at(words, index).has("CLITIC"):
                index += 1
            if not _is_its_verb(words, subject, index):
                continue
            if subject.person in {code[1:] for _, code in _finite_forms(words[index])}:
                yield from _complement_slips(words, subject, index)
            else:
                yield _verb_slip(words, subject, index)


def _subjects(words: Sequence[TaggedWord], start: int) -> Iterator[_Subject]:
    word, before, after = words[start], word_at(words, start - 1), word_at(words, start + 1)
    if word.has("ceux") and after.has("qui") and not before.has("de", "parmi"):
        yield _Subject(start, start + 2, *_PRONOUNS["ceux"], is_pronoun=False)
    elif _is_subject_pronoun(words, start):
        personal = not word.has("certains", "ceux")
        yield _Subject(start, start + 1, *_PRONOUNS[plain(word.text)], is_pronoun=personal)
    phrase = read_noun_phrase(words, start)
    if phrase and phrase.features and phrase.features <= PLURAL and _follows_quantity(words, start):
        yield _Subject(start, phrase.end, "3p", phrase.features, is_pronoun=False)
    if not phrase or word.has("de", "d'") or words[phrase.noun].has(*_COLLECTIVES):
        return
    if not phrase.features:
        # In "les enfant joue", the article shows what was meant.
        if not word.has("les", "ces", "mes", "ses", "nos", "des"):
            return
        phrase = replace(phrase, features=PLURAL)
    if not (phrase.features <= SINGULAR or phrase.features <= PLURAL):
        return
    person = "3s" if phrase.features <= SINGULAR else "3p"
    if word_at(words, phrase.end).has("qui"):
        others = earlier_features(words, start)
        spoken_to = any(each.has("je", "tu", "nous", "vous", "moi", "toi", "c'") for each in words[:start][-4:])
        if others <= (SINGULAR if person == "3s" else PLURAL) and not (spoken_to and before.has("=être")):
            yield _Subject(start, phrase.end + 1, person, phrase.features | others, is_pronoun=False)
    opening = start - 1 if before.has("tous", "toutes", "tout", "toute") else start
    opening -= word_at(words, opening - 1).has("presque", "même")
    if _opens_clause(words, opening) and not word.has("du", "au", "aux") and not words[phrase.noun].has(*_TIMES):
        yield _Subject(start, _after_complements(words, phrase), person, phrase.features, is_pronoun=False)


def _follows_quantity(words: Sequence[TaggedWord], index: int) -> bool:
    """Whether the clause opens with "beaucoup de" or the like, whose verb is plural."""
    before = " ".join(plain(word.text) for word in words[max(0, index - 4) : index])
    quantity = next((each for each in _QUANTITIES if before.endswith(each)), "")
    return (
        bool(quantity) and words[index].has("de", "d'", "des") and _opens_clause(words, index - len(quantity.split()))
    )


def _is_subject_pronoun(words: Sequence[TaggedWord], index: int) -> bool:
    word, before = words[index], word_at(words, index - 1)
    if not word.has(*_PRONOUNS) or (word.has("tu") and before.has("=être", "=avoir")):
        return False
    if word.has("personne") and not word_at(words, index + 1).has("ne", "n'"):
        return False
    if word.has("elles") and before.has("et"):
        return True
    return word.has(*_ALWAYS_SUBJECTS) or before.has("qu'", ",") or _opens_clause(words, index)


def _opens_clause(words: Sequence[TaggedWord], index: int) -> bool:
    before = word_at(words, index - 1)
    if before.has("que", "qu'"):
        return word_at(words, index - 2).has(*_BEFORE_QUE) and not any(w.has("ne", "n'") for w in words[:index][-5:])
    if before.has("et"):
        return before.has("AFTER_VERB") and not word_at(words, index).has("des")
    if before.has(","):
        # Only a short opening such as "De plus," is safe. Any other comma may belong to a list of subjects.
        phrase = read_noun_phrase(words, 0)
        introduces = words[phrase.noun].has(*_TIMES) if phrase else words[0].has("ADV", "GRAMMAR", "aujourd'hui")
        introduces |= words[0].has("PREP")
        return introduces and index <= 7 and sum(word.has(",") for word in words[:index]) == 1
    return before.has(*_OPENERS)


def _after_complements(words: Sequence[TaggedWord], phrase: NounPhrase) -> int:
    """Steps over "de Jules Verne" or "de la classe", to where the verb should be."""
    index = phrase.end
    while word_at(words, index).has("de", "d'", "du", "des"):
        inner = read_noun_phrase(words, index) or read_noun_phrase(words, index + 1)
        if inner:
            index = inner.end
        elif word_at(words, index + 1).has("NAME"):
            index += 1
            while word_at(words, index).has("NAME"):
                index += 1
        elif word_at(words, index + 1).has("NOUN") and not word_at(words, index + 1).has("INFINITIVE", "ADJ"):
            index += 2
        else:
            break
    return index


def _is_its_verb(words: Sequence[TaggedWord], subject: _Subject, index: int) -> bool:
    verb, before = word_at(words, index), word_at(words, index - 1)
    if not verb.has("VERB") or (verb.has("est") and word_at(words, index + 1).has("et", "ou")):
        return False
    if words[subject.start].has("nous", "vous"):
        # They may be objects, as in "ce que nous offre la nature".
        return verb.has(f"V{subject.person.upper()}") or (subject.start == 0 and not verb.has("V3S", "V3P"))
    if subject.is_pronoun:
        return not (verb.has("PARTICIPLE", "NOUN") and not words[subject.start].has(*_ALWAYS_SUBJECTS, "elle", "elles"))
    if not verb.has("V3S", "V3P", "V2S"):
        return False
    if verb.has("NOUN") and words[subject.start].has("certains") and index == subject.start + 1:
        return False
    if verb.has("SURE_VERB") or before.has("qui", "ne", "n'", "se", "s'", "me", "nous", "lui"):
        return not verb.has("soit")
    # A verb that is also a noun, as in "les enfants joue", counts only if the sentence has no other.
    later = any(word.has("SURE_VERB") for word in words[index + 1 : index + 5])
    continues = word_at(words, index + 1).has("GRAMMAR", "INFINITIVE", "ADV") and not word_at(words, index + 1).has(
        "et"
    )
    adjective = verb.has("ADJ", "PARTICIPLE", "PREP") and not verb.has("fait", "dit")
    return index == subject.end and continues and not later and not adjective


def _finite_forms(verb: TaggedWord) -> list[tuple[str, str]]:
    forms = [form for form in inflections(verb.text) if form.part == "V"]
    forms = [form for form in forms if form.everyday] or forms
    return [(form.lemma, code) for form in forms for code in form.codes if code[0] in FINITE_TENSES]


def _verb_slip(words: Sequence[TaggedWord], subject: _Subject, index: int) -> LanguageSlip:
    verb, first = words[index], words[subject.start]
    if first.has("il", "elle") and verb.has("V3P"):
        # The two sound the same, so the pronoun is as likely to be wrong as the verb.
        return LanguageSlip(first.start, verb.end, "fr.subject_verb")
    forms = _finite_forms(verb)
    tense = next(tense for tense in FINITE_TENSES if any(code[0] == tense for _, code in forms))
    spellings = {inflect(lemma, "V", tense + subject.person) for lemma, code in forms if code[0] == tense}
    if verb.has("peut", "peux") and subject.person == "1s":
        spellings = {"peux"}
    doubtful = verb.has("PARTICIPLE") and not verb.has("fait", "dit", "écrit")
    spelling = spellings.pop() if len(spellings) == 1 and not doubtful else None
    if subject.is_pronoun and index == subject.end and not first.has("j'"):
        return LanguageSlip(first.start, verb.end, "fr.subject_verb", spelling and f"{first.text} {spelling}")
    return LanguageSlip(verb.start, verb.end, "fr.subject_verb", spelling)


def _after_adverbs(words: Sequence[TaggedWord], index: int) -> int:
    if [word.text for word in words[index : index + 4]] == ["de", "plus", "en", "plus"]:
        index += 4
    while (word := word_at(words, index)).has("MANNER", "tous", "toutes", "tout", "bien", "mal") or (
        word.has("ADV") and word.has("GRAMMAR")
    ):
        index += 1
    return index


def _complement_slips(words: Sequence[TaggedWord], subject: _Subject, verb: int) -> Iterator[LanguageSlip]:
    index = _after_adverbs(words, verb + 1)
    word = word_at(words, index)
    linked = words[verb].has(*_LINKING_VERBS)
    if (words[verb].has("=avoir") and word.has("été")) or (words[verb].has("=pouvoir", "=devoir") and word.has("être")):
        index, linked = _after_adverbs(words, index + 1), True
        word = word_at(words, index)
    if not is_variable_adjective(word) and not word.has("passé", "fort", "grand", "bon", "cher", "plein", "possible"):
        return
    if not linked:
        if words[verb].has("=avoir") and word.has("PARTICIPLE"):
            yield from _avoir_slips(words, subject, verb, index)
        return
    reflexive = any(each.has("se", "s'", "me", "te", "nous", "vous") for each in words[subject.end : verb])
    if reflexive and not word.has(*_REFLEXIVE):
        return
    impersonal = words[subject.start].has("il") and word.has("NOUN") and not word.has("PARTICIPLE")
    named = word.has("NOUN") and word.has("MS") and word_at(words, index + 1).has("ADJ", "NOUN")
    if not adjective_features(word) & subject.features and not impersonal and not named:
        yield LanguageSlip(word.start, word.end, "fr.attribute", agreeing(word, subject.features))


def _avoir_slips(words: Sequence[TaggedWord], subject: _Subject, verb: int, index: int) -> Iterator[LanguageSlip]:
    participle, after = words[index], word_at(words, index + 1)
    if "ms" not in adjective_features(participle):
        pronoun = any(word.has(*_EARLY_OBJECTS) for word in words[subject.end : verb])
        relative = any(_may_stand_for_object(words, at) for at in range(subject.start))
        bare_noun = participle.has("NOUN") and not after.has("le", "la", "les", "un", "une", "des", "l'")
        if not (pronoun or relative or bare_noun):
            yield LanguageSlip(participle.start, participle.end, "fr.avoir", agreeing(participle, word_set("ms")))
    elif participle.has(*_UNCHANGING) or not after.has("PUNCT", "SURE_VERB", "dans", "hier", "sur", "chez", "avec"):
        return
    elif words[verb - 1].has("les") and "mp" not in adjective_features(participle):
        yield LanguageSlip(participle.start, participle.end, "fr.avoir")
    elif word_at(words, subject.start - 1).has("que", "qu'"):
        for start in range(max(0, subject.start - 4), subject.start - 2):
            phrase = read_noun_phrase(words, start)
            if phrase and phrase.end == subject.start - 1 and not words[phrase.noun].has(*_TIMES, *_TAKE_A_CLAUSE):
                allowed = phrase.features | earlier_features(words, start)
                if phrase.features and not adjective_features(participle) & allowed:
                    yield LanguageSlip(
                        participle.start, participle.end, "fr.avoir", agreeing(participle, phrase.features)
                    )


def _may_stand_for_object(words: Sequence[TaggedWord], index: int) -> bool:
    if words[index].has("que", "qu'"):
        return not word_at(words, index - 1).has("SURE_VERB", "parce", "donc", "alors", "mais")
    return words[index].has("quel", "quelle", "quels", "quelles", "combien")
