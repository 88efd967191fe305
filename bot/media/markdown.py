"""The one CommonMark parser, for a model's answers and for people's `.md` files."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from bot.media.typeset.unicode import to_unicode

_FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$]+\$|\\\(.+?\\\)|\\\[.+?\\\]|\\begin\{(\w+\*?)\}.+?\\end\{\1\}", re.DOTALL)
_LONGEST_FORMULA = 2000
_PRODUCT = re.compile(r"(?<=[0-9A-Za-z)])\*{1,2}(?=[0-9A-Za-z(])")
_INLINE_MARKUP = re.compile(r"[*_`\\\[]")


@cache
def parser() -> MarkdownIt:
    """It adds a `formula` token, whose `content` is plain text and whose `markup` is what was written."""
    made = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    made.inline.ruler.before("escape", "mathematics", _mathematics)
    return made


def without_markup(paragraph: str) -> str:
    """Return a paragraph's words and its formulas as written, without emphasis, images or links' addresses."""
    if not _INLINE_MARKUP.search(paragraph):
        return paragraph
    pieces = []
    for token in parser().parseInline(paragraph)[0].children or ():
        if token.type in ("text", "code_inline"):
            pieces.append(token.content)
        elif token.type in ("formula", "s_open", "s_close"):
            pieces.append(token.markup)
        elif token.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
    return "".join(pieces)


def _mathematics(state: StateInline, silent: bool) -> bool:
    """Read formulas and `2*3*4` before their signs can be taken for emphasis."""
    found = _PRODUCT.match(state.src, state.pos, state.posMax)
    if found and sum(star.open - star.close for star in state.delimiters if star.marker == ord("*")) <= 0:
        text = found[0]
    elif found := _FORMULA.match(state.src, state.pos, min(state.posMax, state.pos + _LONGEST_FORMULA)):
        # What follows tells a formula from two prices.
        digit = "0" if state.src[found.end() : found.end() + 1].isdigit() else ""
        text = to_unicode(found[0] + digit).removesuffix(digit)
        if text.startswith("$"):
            return False
    else:
        return False
    if not silent:
        token = state.push("formula", "", 0)
        token.content, token.markup = text, found[0]
    state.pos = found.end()
    return True
