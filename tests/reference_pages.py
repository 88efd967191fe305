"""Writes the docs pages that come from the code: `make docs`."""

import argparse
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.cli.main import SUBCOMMANDS, build_parser
from bot.commands import table
from bot.locales import Words
from storage.migrate import MIGRATIONS
from storage.tables import POLICIES, WITH_PARENT
from tests.coverage_page import coverage

DOCS = Path(__file__).parents[1] / "docs"
MARKER = "<!-- `make docs` writes what follows. -->"
_ON_DELETE = {"CASCADE": "goes with it", "SET NULL": "is emptied", "NO ACTION": "holds it"}
_WHO = {"anyone": "Anyone", "member": "Admitted people", "teacher": "Teachers", "owner": "The owner"}


def chat_commands():
    words = Words("en")
    rows = ["|Command|Does|Takes|Who|Reply|", "|---|---|---|---|---|"]
    for command in table.COMMANDS.values():
        takes = [table.argument_hint(command, words)] if command.takes_text else []
        takes += ["files"] if command.takes_files else []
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
                typed = " ".join([*action.option_strings[-1:], value]).strip() + ("…" if action.nargs == "+" else "")
                arguments.append(f"`{typed}` {(action.help or '') % vars(action)}".strip())
        rows.append(f"|`{name}`|{summary[0].upper()}{summary[1:]}|{'<br>'.join(arguments)}|")
    return "\n".join(rows)


def _effect(rule):
    if isinstance(rule, str):
        return "Yes"
    return "With its parent" if rule is WITH_PARENT else "No"


def schema():
    rows = ["|Table|Columns|Expires|Erased by `/forget`|", "|---|---|---|---|"]
    with closing(sqlite3.connect(":memory:")) as connection:
        for path in MIGRATIONS.values():
            connection.executescript(path.read_text(encoding="utf-8"))
        for name, policy in sorted(POLICIES.items()):
            keys = connection.execute('SELECT "from", "table", on_delete FROM pragma_foreign_key_list(?)', (name,))
            arrows = {column: f" → {parent} ({_ON_DELETE[action]})" for column, parent, action in keys}
            columns = connection.execute("SELECT name FROM pragma_table_info(?)", (name,))
            listed = ", ".join(f"`{column}`{arrows.get(column, '')}" for (column,) in columns)
            rows.append(f"|`{name}`|{listed}|{_effect(policy.retention)}|{_effect(policy.forget)}|")
    return "\n".join(rows)


PAGES = {"commands.md": chat_commands, "command-line.md": command_line, "schema.md": schema, "coverage.md": coverage}


def current(name):
    written = (DOCS / name).read_text(encoding="utf-8").partition(MARKER)[0]
    return f"{written}{MARKER}\n\n{PAGES[name]()}\n"


if __name__ == "__main__":
    os.environ["LC_ALL"] = "C.UTF-8"
    for page in PAGES:
        (DOCS / page).write_text(current(page), encoding="utf-8")
