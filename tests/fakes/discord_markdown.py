"""Reads Markdown as Discord's clients do: at each position, the first rule that matches wins.

Discord publishes no grammar. These rules model those of simple-markdown, on which its clients are built.
"""

import re

_ESCAPED = r"(?:\\.|[^\\])"
_AT_LINE_START = {
    "quote": r" *> (?P<inner>[^\n]*)",
    "long quote": r" *>>> (?P<inner>.*)",
    "heading": r" *#{1,3} +(?P<inner>[^\n]+)",
    "small print": r" *-# +(?P<inner>[^\n]+)",
    "list": r" *(?:[*+-]|\d+\.) +(?P<inner>[^\n]*)",
}
_ANYWHERE = {
    "preformatted": r"```(?:[\w+#.-]+\n)?\n*(?P<literal>[^\n].*?)\n*```",
    "escape": r"\\(?P<literal>[^0-9A-Za-z\s])",
    "address": r"<(?P<literal>[^: >]+:/[^ >]+)>",
    "bare address": r"(?P<literal>https?://[^\s<]+[^<.,:;\"')\]\s])",
    "link": r"\[(?P<inner>(?:\\.|[^\\\[\]])+)\]\(<?[^\s>)]+>?\)",
    "bold": rf"\*\*(?P<inner>{_ESCAPED}+?)\*\*(?!\*)",
    "underline": rf"__(?P<inner>{_ESCAPED}+?)__(?!_)",
    "italic": r"\*(?=\S)(?P<inner>(?:\*\*|\\.|\s+(?:\\.|[^\s*\\]|\*\*)|[^\s*\\])+?)\*(?!\*)",
    "underscored": rf"_(?P<inner>{_ESCAPED}+?)_\b",
    "struck": r"~~(?P<inner>.+?)~~",
    "spoiler": r"\|\|(?P<inner>.+?)\|\|",
    "code": r"(`+)(?P<literal>.*?[^`])\1(?!`)",
    "mention": r"(?P<literal><(?:@[!&]?|#)\d+>|@everyone|@here|</[\w ]+:\d+>)",
    "timestamp": r"(?P<literal><t:-?\d+(?::\w)?>)",
    "emoji": r"(?P<literal><a?:\w+:\d+>|:[\w+-]+:)",
    "text": r"(?P<literal>.)",
}
_RULES = [(name, re.compile(pattern, re.DOTALL)) for name, pattern in (_AT_LINE_START | _ANYWHERE).items()]


def styled(markdown, within=()):
    """Each character that a reader sees, with the names of the rules that formatted it."""
    characters, position = [], 0
    while position < len(markdown):
        line_start = position == 0 or markdown[position - 1] == "\n"
        for name, rule in _RULES:
            if (line_start or name not in _AT_LINE_START) and (match := rule.match(markdown, position)):
                break
        styles = within if name in ("text", "escape") else (*within, name)
        if "inner" in rule.groupindex:
            characters += styled(match["inner"], styles)
        else:
            characters += [(character, styles) for character in match["literal"] if character != "\u200b"]
        position = match.end()
    return characters


def shown(markdown):
    return "".join(character for character, _ in styled(markdown))
