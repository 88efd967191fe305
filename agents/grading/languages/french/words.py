"""Cuts French into words, and tags each with everything that it may be. No tag is ever chosen by guessing."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from agents.grading.languages.french.lexicon import inflections, plain
from agents.grading.languages.word_rules import TaggedWord, word_at


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_PIECE = re.compile(
    r"(?P<other>\S*(?:\w[./\\_@=]\w|://)\S*\w|\w*\d\w*|\w+\(\w{1,3}\)\w*|\w+(?:·\w+)+)"
    r"|aujourd'hui|quelqu'une?|(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu)'(?= ?\w)|\w+(?:-\w+|(?<=-[tml])'\w+)*|\S",
    re.IGNORECASE,
)
FINITE_TENSES = "PIJFCST"
SUBJECT_PRONOUNS = word_set("je j' tu il elle on ils elles")
CLITICS = word_set("ne n' me m' te t' se s' le la les l' lui leur y en nous vous")
PREPOSITIONS = word_set("à de d' dans par pour sur sous avec sans chez vers entre contre parmi selon pendant malgré en")
NUMERALS = word_set("deux trois quatre cinq six sept huit dix onze douze quinze vingt trente quarante cinquante")
ADVERBS = word_set(
    """pas plus jamais très trop si assez bien mal aussi toujours souvent déjà encore beaucoup peu moins donc alors
    parfois enfin même plutôt tant rien presque ensuite pourtant cependant vite longtemps"""
)
_SUBORDINATORS = word_set(
    "qui que qu' dont où quand si s' lorsque lorsqu' puisque puisqu' comme quoi lequel laquelle lesquels quiconque"
)
_COORDINATORS = word_set("soit et ou mais car or donc ni puis")
# The dictionary also lists these as nouns or adjectives, as in "le pour et le contre", which would blind every rule.
_GRAMMAR_WORDS = (
    SUBJECT_PRONOUNS
    | CLITICS
    | PREPOSITIONS
    | NUMERALS
    | (ADVERBS - {"bien", "mal"})
    | _SUBORDINATORS
    | (_COORDINATORS - {"soit"})
    | word_set(
        """un une des du au aux ce cet cette ces mon ma mes ta tes sa ses notre nos votre vos leurs moi toi soi eux
        ça cela ceci tout toute tous toutes après avant devant derrière depuis dès là ici mieux non oui comment
        pourquoi combien
        afin parce tandis quant quelque quelques chaque plusieurs sauf hier demain maintenant ainsi cent mille ci"""
    )
)
_ONLY_DETERMINERS = word_set("des du au aux cet cette ces mon ma mes ta tes ses notre nos votre vos chaque")
_ONLY_VERBS = word_set("a as est es sommes ai ont sont va fut soit suis")
_PARTS = {"N": "NOUN", "A": "ADJ", "ADV": "ADV", "PREP": "PREP"}


def tag_sentence(text: str, start: int, end: int, mended: Mapping[tuple[int, int], str]) -> list[TaggedWord]:
    """`mended` holds corrections by their spans. Such a word is read as it was meant, and keeps its place."""
    words: list[TaggedWord] = []
    for piece in _PIECE.finditer(text, start, end):
        opens = all(word.has("PUNCT") for word in words[-3:]) or word_at(words, len(words) - 1).has("«", '"', ":")
        if (meant := mended.get(piece.span(), "")).isalpha():
            words.append(TaggedWord(meant, *piece.span(), _tags(plain(meant))))
            continue
        if piece.lastgroup:
            tags = frozenset({"NUMBER" if piece[0].isdigit() else "NAME", plain(piece[0])})
        elif piece[0][0].isupper() and not (opens and not piece[0][1:2].isupper() and _is_word(piece[0])):
            tags = frozenset({"NAME", "FIRST"} if opens else {"NAME"})
        else:
            tags = _tags(plain(piece[0]))
        words.append(TaggedWord(piece[0], *piece.span(), tags))
    return _with_clauses([_narrowed(words, index) for index in range(len(words))])


def _narrowed(words: list[TaggedWord], index: int) -> TaggedWord:
    """Drops what the word cannot be here: "il porte" holds no noun, and "une porte" no verb."""
    word, before = words[index], word_at(words, index - 1)
    subject = index - 1
    while word_at(words, subject).has("CLITIC"):
        subject -= 1
    after_subject = word_at(words, subject).has(*SUBJECT_PRONOUNS) and not word_at(words, subject - 1).has("PREP")
    if word.has("VERB") and (after_subject or before.has("ne", "n'", "se", "me")):
        return replace(word, tags=word.tags - {"NOUN", "ADJ", "ADV", "PREP"} | {"SURE_VERB"})
    article = before.has("le", "la", "les", "l'") and word_at(words, index - 2).has("EDGE", "PREP", "SURE_VERB")
    nominal = word.has("VERB") and word.text not in _ONLY_VERBS and any(f.part == "N" for f in inflections(word.text))
    if nominal and (article or before.has(*_ONLY_DETERMINERS)):
        return replace(word, tags=word.tags - {"VERB", "SURE_VERB"} | {"NOUN"})
    return word


def _is_word(word: str) -> bool:
    return word.endswith("'") or any(form.codes or form.part != "N" for form in inflections(word))


@lru_cache(maxsize=20_000)
def _tags(word: str) -> frozenset[str]:
    if not word[0].isalpha():
        return frozenset({word, "PUNCT", {"?": "QUESTION", "!": "EXCLAMATION"}.get(word, "PUNCT")})
    tags = {word, "WORD"}
    if re.match("[aeiouâéèêîô]|h(?:omme|istoi|eure|umain|umanit|abit|ôpital|iver|onn|ôtel|armoni|ypo|orr|ésit)", word):
        tags.add("VOWEL")
    if word in _GRAMMAR_WORDS or word.endswith("'"):
        kinds = {"CLITIC": CLITICS, "PREP": PREPOSITIONS, "ADV": ADVERBS, "NUMERAL": NUMERALS}
        return frozenset({*tags, "GRAMMAR", *(kind for kind, members in kinds.items() if word in members)})
    forms = inflections(word)
    if not forms:
        tags.add("UNKNOWN")
    for form in [form for form in forms if form.everyday] or forms:
        if form.part == "V":
            tags |= {f"={form.lemma}", *(tag for code in form.codes for tag in _verb_tags(word, form.lemma, code))}
        elif form.part in _PARTS and word not in _ONLY_VERBS:
            tags.add(_PARTS[form.part])
            if form.part in ("N", "A"):
                tags |= {"SINGULAR" if code.endswith("s") else "PLURAL" for code in form.codes}
                tags |= {code.upper() for code in form.codes}
    rare_noun = word not in _ONLY_VERBS and word.endswith(("e", "es")) and any(form.part == "N" for form in forms)
    if "VERB" in tags and tags.isdisjoint({"NOUN", "ADJ", "ADV", "PREP", "PARTICIPLE"}) and not rare_noun:
        tags.add("SURE_VERB")
    if "ADV" in tags and word.endswith("ment"):
        tags.add("MANNER")
    return frozenset(tags)


def _verb_tags(word: str, lemma: str, code: str) -> list[str]:
    if code == "W":
        return ["INFINITIVE", "ER"] if word.endswith("er") else ["INFINITIVE"]
    if code[0] == "K":
        return ["PARTICIPLE", code.upper(), *(["É"] if lemma.endswith("er") else [])]
    if code[0] in FINITE_TENSES:
        ending = ["EZ"] if code == "P2p" and lemma.endswith("er") else []
        return ["VERB", f"V{code[1:].upper()}", f"TENSE_{code[0]}", *ending]
    return ["GERUND"] if code == "G" else []


def _with_clauses(words: list[TaggedWord]) -> list[TaggedWord]:
    """Tags each word AFTER_VERB if its main clause already has a verb, so that a second one cannot follow."""
    tagged = []
    has_verb = subordinate = False
    for index, word in enumerate(words):
        if word.has("PUNCT"):
            has_verb = subordinate = False
        elif word.has(*_SUBORDINATORS) and not (word.has("s'") and not word_at(words, index + 1).has("il", "ils")):
            subordinate = True
        tagged.append(replace(word, tags=word.tags | {"AFTER_VERB"}) if has_verb and not subordinate else word)
        if word.has(*_COORDINATORS):
            has_verb = False
        elif word.has("SURE_VERB"):
            has_verb = True
    return tagged
