"""Tells an assignment that asks for a poem from one that asks about a poem."""

import re
import unicodedata

from agents.verse.forms import find_form, forms_named
from agents.verse.schema import Form

_SLOT = "\ue000"
"""It stands in a sentence where the form was named."""
_LONGEST_WORDING = 2000
_SENTENCE_END = re.compile(r"[.!?;](?:\s|$)|[。\n]")
_PROSE = re.compile(
    r"\b(?:essays?|paragraphs?|reports?|reviews?|summary|summari[sz]e|analy[sz]\w+|comment\w*|compar\w+|discuss\w*"
    r"|expli\w+|explain|explanation|interpr[eé]t\w*|annotate|responses?|dissertation|paragraphes?|résum\w+|étud\w+"
    r"|histoire|history|story|letter|lettre|read|reading|lis|lisez|lire|lecture|learn|memori[sz]e|r[eé]cit\w+|appren\w+"
    r"|translate|tradui\w+|what|why|how|pourquoi|quoi|meaning|features|structure|definition)\b"
    "|[赏賞]析|[鉴鑑鑒][赏賞]|分析|比[较較]|[读讀][后後]感|感想|作文|文章|短文|[论論]文|背[诵誦]|默[写寫]|抄[写寫]|翻[译譯訳]|特[点點徴]"
    "|解[释釋説釈]|批評|説明|レポート|歴史|暗[唱記]|とは",
    re.IGNORECASE,
)
_ABOUT = r"(?:about|on|of|why|how|what|sur|du|au|this|that|the|these|ce|cet|ces|le|les)"
_ORDER = re.compile(
    r"\b(?:write|writing|compose|create|make|produce|draft|invent|submit|hand in|try|[ée]cri\w+|r[ée]dige\w*"
    r"|compose\w*|invente\w*|cr[ée]e\w*|imagine\w*|fai(?:s|tes|re))\b"
    rf"(?P<between>(?:[ -](?!{_ABOUT}\b)[\w'’-]+,?){{0,6}}) ?{_SLOT}"
    rf"|\b(?:form of an?|as an?|into an?|in|en|forme d[e'’](?:un)?|own) ?{_SLOT}(?! ?\d)"
    rf"|(?:[写寫]|[创創]作|[作赋賦])[一两兩二三\d]?[首组組].{{0,20}}{_SLOT}|(?:[写寫用成]|[创創]作){_SLOT}"
    rf"|{_SLOT}[^。]{{0,14}}?(?:[创創習习写寫]作|を.{{0,12}}(?:作|つく|詠|よ[みむんも]|書)|の形|作り|づくり|にし|で表)",
    re.IGNORECASE,
)
_TITLE = re.compile(
    rf"(?:[^:]{{0,30}}: ?)?(?:(?!{_ABOUT}\b)[a-zà-ÿ-]+ ){{0,2}}{_SLOT}"
    r"(?: ?$| ?[:(,·—–-]| (?:about|on|for|to|sur|pour|d[e'’u]))"
    rf"|[^《「『a-z]{{0,12}}{_SLOT}(?:$|[ :(,·—]|[一二两三\d][首句])",
    re.IGNORECASE,
)
_SOMEBODY_ELSES = re.compile(rf"\w['’]s {_SLOT}|{_SLOT} ?(?:\d|[IVXLC]+\b|(?:by|de|d['’]) ?[A-ZÀ-Ý]|[《「『])")


def form_set_by(wording: str) -> Form | None:
    """The form that an assignment's wording asks pupils to write in.

    None for prose about a poem, for free verse, which has nothing to check, and for a choice between forms.
    """
    text = unicodedata.normalize("NFKC", wording[:_LONGEST_WORDING])
    sentences = [sentence.strip() for sentence in _SENTENCE_END.split(text) if sentence.strip()]
    ordered: set[Form] = set()
    titled: set[Form] = set()
    for sentence in sentences:
        if not find_form(sentence):
            continue
        for form, start, end in forms_named(sentence):
            slotted = f"{sentence[:start]}{_SLOT}{sentence[end:]}"
            if _is_ordered(slotted):
                ordered |= {form} | _alternatives(sentence, end)
            elif _TITLE.match(slotted) and not _SOMEBODY_ELSES.search(slotted):
                titled |= {form} | _alternatives(sentence, end)
    forms = ordered or (set() if _PROSE.search(text) else titled)
    if len(forms) > 1:
        forms.discard("quatrain")  # "A sonnet in two quatrains" and "a quatrain in alexandrines" name its parts.
    if forms == {"sonnet", "alexandrine"}:
        return "sonnet"
    return next(iter(forms)) if len(forms) == 1 and "free" not in forms else None


def _is_ordered(slotted: str) -> bool:
    """Whether the nearest verb asks for the form itself, as in "Read the poem, then write a haiku"."""
    order = _ORDER.search(slotted)
    if not order or re.search(rf"{_SLOT} ?(?:\d+\b(?![- ]\w|-)|[IVXLC]+\b)", slotted):
        return False
    after = slotted.partition(_SLOT)[2]
    names_prose = _PROSE.match(after.lstrip(" 的の")) or re.match("的|について|に関する", after)
    # With no verb of its own, "in sonnets" counts only where nothing before it asks for prose.
    lead = slotted[: order.end()] if order["between"] is None and order[0].replace(_SLOT, "").isascii() else order[0]
    return not (names_prose or _PROSE.search(lead))


def _alternatives(sentence: str, end: int) -> set[Form]:
    joins = r",? ?(?:or|and|ou|et|或者?|和|か|または|と|、|/) ?(?:an? |une? |一首)?"
    return {
        form for form, start, _ in forms_named(sentence) if start >= end and re.fullmatch(joins, sentence[end:start])
    }
