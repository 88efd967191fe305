"""The words in which teachers name what the built-in scorer can estimate. They are lower case, with no accents."""

import re
import unicodedata
from functools import cache, lru_cache

from agents.language import unaccented

_NAMES = {
    "relevance": "relevance|relevancy|focus|topic|prompt adherence|task response|task achievement|task fulfill?ment"
    "|task completion|response|prompt|task|question|pertinence|respect du sujet|comprehension du sujet|consignes?"
    "|切题|切题度|扣题|审题|相关性|立意|主题|関連性|課題への適合|主題",
    "grammar": "grammar|grammatical|spelling|punctuation|capitali[sz]ation|conventions|mechanics|spag|gps|language"
    "|technical accuracy|syntax|editing|proofreading|sentence (?:structures?|fluency|variety|formation)|fluency"
    "|grammaire|grammaticale|orthographe|langue|syntaxe|ponctuation|conjugaison"
    "|语法|语言|语言表达|标点|拼写|文法|表記|言語",
    "structure": "structure|organi[sz]ation|coherence|cohesion|paragraphing|transitions?|sequencing|flow|introduction"
    "|conclusion|plan|结构|篇章结构|条理|层次|構成|構造",
    "depth": "depth|analysis|content|ideas?|development|arguments?|argumentation|reasoning|reasons|evidence|elaboration"
    "|thesis|claims?|counter-?(?:arguments?|claims?)|details?|examples|explanation|commentary|critical thinking"
    "|profondeur|analyse|contenu|idees|developpement|these|exemples|reflexion"
    "|深度|分析|内容|论证|论点|论据|深さ|考察|論証|主張|根拠",
    "vocabulary": "vocabulary|lexical resources?|lexis|word choice|diction|expression|style|vocabulaire|lexique"
    "|词汇|用词|表达|文采|語彙|表現",
}
# These may stand beside those words without changing what is asked for.
_FILLER = (
    "and|of|the|to|a|an|use|usage|quality|accuracy|range|overall|essay|paragraphs?|sentences?|support|supporting"
    "|statement|clarity|clear|main|control|command|standard|english|writing|written|text|purpose|logical|answers?"
    "|et|de|des|du|la|l|au|sujet|maitrise|correction|qualite|texte|richesse|respect|ecrite|与|和|及|的|と|の|力"
)
_WHOLE_ESSAY = re.compile(
    r"overall(?: (?:quality|impression|score|mark|grade))?|holistic(?: (?:score|mark))?|general impression|essay"
    r"|(?:quality of )?writing|composition|communication|appreciation globale|note globale|redaction"
    r"|总评|总体|総合(?:評価)?"
)
_CODE = re.compile(r"^(?:ao ?\d|(?:criterion|critere) \w\b|\d+[.)]|[a-h][.):])\W*")
_ENGLISH_LANGUAGE_GCSE = {"ao5": "overall", "ao6": "grammar"}


def aspects_in(name: str) -> set[str]:
    """The aspects that a name asks for. It is empty if the name also asks for anything else."""
    plain = _CODE.sub("", _plain(name))
    found = set()
    # The longest phrase goes first, so that "sentence structure" is not taken for "structure".
    phrases = [(hit[0], aspect) for aspect, words in _NAMES.items() for hit in _whole(words).finditer(plain)]
    for phrase, aspect in sorted(phrases, key=lambda each: -len(each[0])):
        plain, count = _whole(re.escape(phrase)).subn(" ", plain)
        if count:
            found.add(aspect)
    return set() if any(map(str.isalpha, _whole(_FILLER).sub("", plain))) else found


@lru_cache(maxsize=1000)
def matching_aspect(name: str) -> str | None:
    """What the scorer estimates for a criterion. One that spans several aspects gets the overall estimate."""
    plain, found = _plain(name), aspects_in(name)
    if code := _ENGLISH_LANGUAGE_GCSE.get(plain.replace(" ", "")):
        return code
    if found == {"relevance", "depth"}:
        return "depth"
    if len(found) > 1 or _WHOLE_ESSAY.fullmatch(plain):
        return "overall"
    return next(iter(found), None)


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", unaccented(name.casefold())).strip()


@cache
def _whole(words: str) -> re.Pattern[str]:
    longest_first = sorted(re.findall(r"(?:\([^)]*\)|[^|])+", words), key=len, reverse=True)
    return re.compile(f"(?<![a-z])(?:{'|'.join(longest_first)})(?![a-z])")
