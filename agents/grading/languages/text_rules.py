"""Rules over unspaced text, as regular expressions such as `〈在〉也不 → 再`. The angle brackets hold the slip."""

import re
from collections.abc import Container, Iterator
from pathlib import Path

from agents.grading.languages.rule_files import DELETE, UNSURE, read_rules
from agents.grading.languages.slips import LanguageSlip


class TextRules:
    def __init__(self, path: Path) -> None:
        self.lists, lines = read_rules(path)
        self._rules = [(self._compile(line.wrong), line) for line in lines]

    def find(self, text: str, inside_words: Container[int] = ()) -> Iterator[LanguageSlip]:
        """A match may neither begin nor end at a position in `inside_words`: 时后 is no slip in 两小时后."""
        for expression, line in self._rules:
            for match in expression.finditer(text):
                if match.start() not in inside_words and match.end() not in inside_words:
                    right = None if line.right == UNSURE else match.expand(line.right.replace(DELETE, ""))
                    yield LanguageSlip(*match.span("slip" if "〈" in line.wrong else 0), line.pattern, right)

    def _compile(self, wrong: str) -> re.Pattern[str]:
        expression = re.sub(r"\{([A-Z_]+)\}", lambda name: f"(?:{'|'.join(self.lists[name[1]])})", wrong)
        return re.compile(expression.replace("〈", "(?P<slip>").replace("〉", ")"), re.MULTILINE)
