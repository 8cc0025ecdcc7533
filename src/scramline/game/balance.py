"""What a game says for itself when it is asked whether a fight is fair."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, NamedTuple

from scramline.errors import InputError
from scramline.game.play import W
from scramline.game.world import U
from scramline.grid import Cell

Measures = Mapping[str, Callable[[Any], int]]  # each reads a unit


class Force(NamedTuple):
    """The enemies, as changes to those that a fight has."""

    words: str
    lines: tuple[str, ...] = ()  # which add units
    without: tuple[str, ...] = ()  # the names of those to take out


class Ladder(NamedTuple):
    forces: list[Force]  # each is a little stronger than the last
    even: int  # the index of a likely match for the party


class Balance(Generic[W, U]):
    # For each thing that a unit can lose, how much it has lost so far.
    tolls: ClassVar[Measures]
    # What can befall a unit, in words that follow its name. The first is what it means to lose one.
    fates: ClassVar[Measures]
    has_npcs: ClassVar[bool] = False  # it has a `ladder`

    def fighters(self, world: W) -> list[U]:
        """Those whose losses count."""
        return [unit for unit in world.present() if not unit.beaten]

    def stage(self, world: W) -> list[str]:
        """Make a draft ready for the computer to play, and say what that took for granted."""
        hidden = [unit for unit in world.units if unit.hidden]
        for unit in hidden:
            unit.hidden = False
        return ["the units that the GM hides are revealed from the start"] if hidden else []

    def rest_of_round(self, world: W) -> str:
        """Lines for the turns that are left of a round, if a plan would not play them."""
        return ""

    def map_of(self, world: W) -> Any:
        return None

    def cell_of(self, unit: U) -> Cell | None:
        return None

    def ladder(self, world: W, seed: int, tier: int | None) -> Ladder:
        """Forces to try against the party."""
        raise InputError("this game has no ready-made enemies to make a force of: add your own, and ask again")
