"""The units on the map, as a seat's tokens show them."""

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from scramline.grid import Cell
from scramline.lancer.map.bodies import body_of, placed
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.pictures import picture_of
from scramline.lancer.model.state import LancerWorld

if TYPE_CHECKING:
    from scramline.lancer.view.cards import MechCard

COPY_NUMBER = re.compile(r"(?<=\S)[ -]\(?#?(\d{1,3}|[A-Z])\)?$")


class Token(NamedTuple):
    card: "MechCard"
    mark: str  # what it is called on the map: "At" for Atlas, "H2" for Hornet 2
    at: Cell
    cells: tuple[Cell, ...]
    size: float
    altitude: int
    picture: str  # its file; "" if it has none


def tokens_of(world: LancerWorld, cards: Mapping[int, "MechCard"]) -> list[Token]:
    """In the order of drawing: wrecks first, and the highest flyer last."""
    ground, marks = ground_of(world), marks_of(card.name for card in cards.values())
    units = sorted(placed(world), key=lambda unit: (not unit.destroyed, unit.altitude))
    return [
        Token(
            cards[unit.id],
            marks[unit.name],
            unit.at,
            body_of(ground, unit).cells,
            unit.sheet.size,
            unit.altitude,
            picture_of(world, unit),
        )
        for unit in units
        if unit.at
    ]


def marks_of(names: Iterable[str]) -> dict[str, str]:
    """A short mark for each name. No two are alike, and a copy keeps its number."""
    marks: dict[str, str] = {}
    for name in names:
        taken = set(marks.values())
        choices = _marks_for(name)
        numbered = (f"{choices[0][0]}·{number}" for number in range(2, len(taken) + 3))
        marks[name] = next(mark for mark in (*choices, *numbered) if mark not in taken)
    return marks


def _marks_for(name: str) -> list[str]:
    copy = COPY_NUMBER.search(name)
    words = re.findall(r"[^\W_]+", name[: copy.start()] if copy else name) or [name]
    first = words[0][0].upper()
    pairs = [first + word[0].upper() for word in words[1:]] + [first + letter.lower() for letter in words[0][1:]]
    return [stem + copy[1] for stem in (first, *pairs)] if copy else pairs or [first]
