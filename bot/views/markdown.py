"""A model's Markdown as blocks. No markup is passed on, and a link can never hide its address."""

import re
from collections.abc import Iterator
from typing import Literal

from markdown_it.tree import SyntaxTreeNode

from bot.media.markdown import parser
from bot.media.typeset.unicode import to_unicode
from bot.messages import Paragraph, Span, code, lines, paragraph, preformatted, quote

_MARKUP = re.compile(r"[*_`~$\\\[<|&]|^\s*(?:[-+#>=]|\d+\))|^ {4}", re.MULTILINE)
_TAG = re.compile(r"</?(?:b|i|u|em|strong|p|br)\s*/?>", re.IGNORECASE)
# CommonMark does not close `**重点：**后`, since no space follows the punctuation.
_UNCLOSED_BOLD = re.compile(r"\*\*(\S(?:.*?\S)?)\*\*(?![0-9A-Za-z])")


def markdown_blocks(text: str) -> list[Paragraph]:
    nodes = SyntaxTreeNode(parser().parse(text)).children if _MARKUP.search(text) else []
    blocks = [block for node in nodes for block in _blocks(node) if _plain(block).strip()]
    if any(re.search(r"\w", _plain(block)) for block in blocks):
        return [paragraph(span for span in block.spans if span.text) for block in blocks]
    return [paragraph(part.strip()) for part in re.split(r"\n\s*\n", text) if part.strip()]


def _blocks(node: SyntaxTreeNode, indent: str = "") -> Iterator[Paragraph]:
    match node.type:
        case "paragraph":
            yield paragraph(_spans(node, "plain"))
        case "heading":
            yield paragraph(_spans(node, "bold"))
        case "fence" | "code_block":
            is_formula = node.info.strip() == "math"
            yield paragraph(to_unicode(f"$${node.content}$$")) if is_formula else preformatted(node.content.rstrip())
        case "blockquote":
            yield quote("\n".join(_plain(block) for child in node.children for block in _blocks(child)))
        case "bullet_list" | "ordered_list":
            yield lines(_items(node, indent))
        case "table":
            rows = (row for section in node.children for row in section.children)
            yield lines(_cells(row) for row in rows)


def _items(node: SyntaxTreeNode, indent: str) -> Iterator[tuple[str | Span, ...]]:
    for number, item in enumerate(node.children, start=int(node.attrs.get("start", 1))):
        marker = f"{number}. " if node.type == "ordered_list" else "• "
        parts = (block.spans for child in item.children for block in _blocks(child, indent + "   "))
        yield (indent + marker, *lines(parts).spans)


def _cells(row: SyntaxTreeNode) -> Iterator[str | Span]:
    for number, cell in enumerate(row.children):
        yield " · " if number else ""
        yield from _spans(cell, "bold" if cell.type == "th" else "plain")


def _spans(node: SyntaxTreeNode, style: Literal["plain", "bold", "italic"]) -> Iterator[Span]:
    match node.type:
        case "text":
            text = _TAG.sub(lambda tag: "\n" if "br" in tag[0].lower() else "", node.content)
            for number, piece in enumerate(_UNCLOSED_BOLD.split(text)):
                yield Span(text=piece, style="bold" if number % 2 else style)
        case "formula":
            yield Span(text=node.content, style=style)
        case "code_inline":
            yield code(node.content)
        case "softbreak" | "hardbreak":
            yield Span(text="\n")
        case _:
            if node.type == "strong" or (node.type == "em" and style == "plain"):
                style = "bold" if node.type == "strong" else "italic"
            inner = [span for child in node.children for span in _spans(child, style)]
            label = "".join(span.text for span in inner)
            yield from [Span(text="".join(f"{c}\u0336" for c in label))] if node.type == "s" else inner
            address = parser().normalizeLinkText(str(node.attrs.get("href") or node.attrs.get("src") or ""))
            if address and address.removeprefix("mailto:") != label:
                yield Span(text=f" ({address})" if label else address)


def _plain(block: Paragraph) -> str:
    return "".join(span.text for span in block.spans)
