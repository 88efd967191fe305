"""Writes the docs pages that come from the code: `make docs`."""

import argparse
import os
from pathlib import Path

from bot.cli.main import SUBCOMMANDS, build_parser
from bot.commands import table
from bot.locales import Words

DOCS = Path(__file__).parents[1] / "docs"
MARKER = "<!-- `make docs` writes what follows. -->"
_WHO = {"anyone": "Anyone", "member": "Admitted people", "teacher": "Teachers", "owner": "The owner"}


def chat_commands():
    words = Words("en")
    rows = ["|Command|Does|Takes|Who|Reply|", "|---|---|---|---|---|"]
    for command in table.COMMANDS.values():
        takes = [table.argument_hint(command, words)] if command.takes_text else []
        takes += ["files"] * command.takes_files
        cells = [f"`/{command.name}`", table.description(command, words), "; ".join(takes), _WHO[command.access]]
        rows.append("|" + "|".join([*cells, "Private" if command.private else "In the chat"]) + "|")
    return "\n".join(rows)


def _subparser(name):
    parser = build_parser(name.split())
    for word in name.split():
        (choices,) = (action for action in parser._actions if isinstance(action, argparse._SubParsersAction))
        parser = choices.choices[word]
    return parser


def command_line():
    """From the parsers' parts, since the layout of `--help` differs between versions of Python."""
    rows = ["|Command|Does|Arguments|", "|---|---|---|"]
    for name, summary in SUBCOMMANDS.items():
        arguments = []
        for action in _subparser(name)._actions:
            if action.dest not in ("help", "json", "config"):
                value = "" if action.nargs == 0 else action.metavar or action.dest.upper()
                typed = " ".join([*action.option_strings[-1:], value]).strip() + "…" * (action.nargs == "+")
                arguments.append(f"`{typed}` {(action.help or '') % vars(action)}".strip())
        rows.append(f"|`{name}`|{summary[0].upper()}{summary[1:]}|{'<br>'.join(arguments)}|")
    return "\n".join(rows)


PAGES = {"commands.md": chat_commands, "command-line.md": command_line}


def current(name):
    written = (DOCS / name).read_text(encoding="utf-8").partition(MARKER)[0]
    return f"{written}{MARKER}\n\n{PAGES[name]()}\n"


if __name__ == "__main__":
    os.environ["LC_ALL"] = "C.UTF-8"
    for page in PAGES:
        (DOCS / page).write_text(current(page), encoding="utf-8")
