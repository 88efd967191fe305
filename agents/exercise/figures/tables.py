"""Figures that arrange text: tables, trees and Venn diagrams."""

import contextlib
import itertools
import re
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from agents.exercise.figures.shapes import Caption, FigurePart, require


def _value(caption: str) -> Fraction | None:
    """The number that a caption shows, if it is a plain one."""
    if re.fullmatch(r"[-−]?\d+(?:[./]\d+)?", caption):
        with contextlib.suppress(ZeroDivisionError):
            return Fraction(caption.replace("−", "-"))
    return None


def _check_order(bounds: list[str]) -> None:
    known = [value for value in map(_value, bounds) if value is not None]
    require(known == sorted(set(known)), "The values of x must increase.")


class DataTable(FigurePart, frozen=True):
    """A table whose first column holds headings. In a two-way table, so does the first row."""

    kind: Literal["table"] = "table"
    rows: list[Annotated[list[Caption], Field(min_length=2, max_length=9)]] = Field(min_length=2, max_length=9)
    two_way: bool = False

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        require(len(set(map(len, self.rows))) == 1, "Every row needs the same number of cells.")
        return self


class SignRow(FigurePart, frozen=True):
    name: Caption
    signs: list[Literal["+", "-", "?"]] = Field(max_length=5, description="One between each two bounds")
    marks: list[Literal["0", "undefined", "none"]] = Field(max_length=4, description="One at each inner bound")


class SignTable(FigurePart, frozen=True):
    kind: Literal["sign_table"] = "sign_table"
    bounds: list[Caption] = Field(min_length=3, max_length=6, description="Such as -∞, 2, +∞")
    rows: list[SignRow] = Field(min_length=1, max_length=5)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        _check_order(self.bounds)
        for row in self.rows:
            fits = len(row.signs) == len(row.marks) + 1 == len(self.bounds) - 1
            require(fits, f"{row.name} needs a sign between each two bounds, and a mark at each inner one.")
        return self


class VariationTable(FigurePart, frozen=True):
    kind: Literal["variation_table"] = "variation_table"
    name: Caption = "f"
    bounds: list[Caption] = Field(min_length=2, max_length=6)
    values: list[Caption] = Field(max_length=6, description="One at each bound, which may be empty")
    rises_first: bool = Field(description="The arrows then alternate")
    derivative: bool = Field(default=False, description="Adds the sign of the derivative")

    def rises(self, place: int) -> bool:
        """Whether the function increases after the bound at `place`."""
        return self.rises_first == (place % 2 == 0)

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        _check_order(self.bounds)
        require(len(self.values) == len(self.bounds), "Each bound needs one value.")
        for place, (a, b) in enumerate(itertools.pairwise(map(_value, self.values))):
            if a is not None and b is not None:
                require(a < b if self.rises(place) else a > b, "An arrow contradicts the values at its ends.")
        return self


class TreeBranch(FigurePart, frozen=True):
    path: list[Caption] = Field(min_length=1, max_length=3, description="The outcomes from the root. ~A is not A")
    probability: Caption = ""


class ProbabilityTree(FigurePart, frozen=True):
    kind: Literal["tree"] = "tree"
    branches: list[TreeBranch] = Field(min_length=2, max_length=16)

    def after(self, path: list[str]) -> list[TreeBranch]:
        return [branch for branch in self.branches if branch.path[:-1] == path]

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        paths = [branch.path for branch in self.branches]
        require(len(set(map(tuple, paths))) == len(paths), "A branch is listed twice.")
        for path in paths:
            require(len(path) == 1 or path[:-1] in paths, f"The branch to {path[-1]} grows from nothing.")
            values = [_value(branch.probability) for branch in self.after(path[:-1])]
            known = [value for value in values if value is not None]
            adds_up = sum(known) == 1 if len(known) == len(values) else sum(known) <= 1
            require(adds_up and min(known, default=0) >= 0, "The branches from one node must add up to 1.")
        return self


class VennDiagram(FigurePart, frozen=True):
    kind: Literal["venn"] = "venn"
    first: Caption
    second: Caption
    only_first: Caption = ""
    both: Caption = ""
    only_second: Caption = ""
    neither: Caption = ""
