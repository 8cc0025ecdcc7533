"""A cell, as a line names it."""

from collections.abc import Iterable
from dataclasses import dataclass

from scramline.errors import InputError
from scramline.game import Argument, Number, Scope, Words
from scramline.grid import Cell


@dataclass(frozen=True)
class Spot(Argument):
    """A column and a row: `7 4`, or `7, 4`. Whether the map has it is for the command to say."""

    placeholder = "X Y"

    def fits(self, words: Words) -> bool:
        return Number().fits(words)

    def parse(self, words: Words, scope: Scope) -> Cell:
        column = Number().parse(words, scope)
        if not words:
            raise InputError("the row is missing: a cell is a column and a row, such as `7 4`")
        return column, Number().parse(words, scope)

    def write(self, value: Cell, keywords: Iterable[str]) -> str:
        return f"{value[0]} {value[1]}"
