"""Statuses that the table makes up, and resistances for a time."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from scramline.game import Flag, Named, Refusal, Text, fold
from scramline.game.arguments import NamedLater
from scramline.lancer.commands.harm import Befalls, TurnsArgument
from scramline.lancer.model.sheet import ITEMS
from scramline.lancer.model.shots import DAMAGE_TYPES
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import STATUSES
from scramline.lancer.rules.items.marks import Timer, has_table_mark, put_table_mark, remove_table_mark

Early = Annotated[bool, Flag(keyword="start", help="Or else as that turn ends")]
ALL_DAMAGE = "all"


class Timed(Befalls, frozen=True, kw_only=True):
    def timer(self) -> Timer:
        raise NotImplementedError

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        if self.timer().early and not self.timer().turns:
            yield Refusal("`start` needs the turn that it ends with: add `turns 1`", firm=True)
        if len(world.unit(self.unit).marks) >= ITEMS // 2:
            yield Refusal(f"{self.unit} has {ITEMS // 2} marks already: take one off", firm=True)


class PutMark(Timed, frozen=True, kw_only=True):
    """The unit gains a status of any name, which has no rule of its own: `mark "Hunted by the Duke" turns 2`."""

    verb = "mark"
    label = "Custom status"
    name: Annotated[str, Text()]
    turns: TurnsArgument = None
    early: Early = False

    @classmethod
    def examples(cls, world: LancerWorld, unit: Mech) -> Iterable[Self]:
        return [cls(unit=unit.name, name="Hunted", turns=1)]

    def timer(self) -> Timer:
        return Timer(self.turns, self.early)

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        if (name := fold(self.name)) in STATUSES:
            yield Refusal(f"{self.name} is a status with rules of its own: write `gain {name}`", firm=True)
        yield from super().refusals(world)

    def befall(self, play: Play, mech: Mech) -> None:
        put_table_mark(play, mech, self.name, self.timer())


class Resist(Timed, frozen=True, kw_only=True):
    """The unit takes half of these types of damage, for some of its turns or for the fight. All leaves out heat."""

    verb = "resist"
    label = "Add resistance"
    types: Annotated[tuple[str, ...], Named("damage type", lambda scope: (*DAMAGE_TYPES, ALL_DAMAGE), many=True)]
    turns: TurnsArgument = None
    early: Early = False

    @classmethod
    def examples(cls, world: LancerWorld, unit: Mech) -> Iterable[Self]:
        return [cls(unit=unit.name, types=("energy",), turns=1)]

    def timer(self) -> Timer:
        return Timer(self.turns, self.early)

    def befall(self, play: Play, mech: Mech) -> None:
        for kind in DAMAGE_TYPES:
            if kind in self.types or (ALL_DAMAGE in self.types and kind != "heat"):
                put_table_mark(play, mech, f"Resists {kind}", self.timer(), resists=kind)


class Unmark(Befalls, frozen=True, kw_only=True):
    """End a status that `mark` gave, or a resistance that `resist` did: `unmark "Resists energy"`."""

    verb = "unmark"
    name: Annotated[str, NamedLater("mark", lambda scope: [mark.name for mark in scope.unit.table_marks])]

    @classmethod
    def offered(cls, world: LancerWorld, unit: Mech) -> bool:
        return not unit.destroyed and bool(unit.table_marks)

    @classmethod
    def examples(cls, world: LancerWorld, unit: Mech) -> Iterable[Self]:
        return [cls(unit=unit.name, name=mark.name) for mark in unit.table_marks]

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        if not has_table_mark(world.unit(self.unit), self.name):
            yield Refusal(f"{self.unit} has nothing called {self.name} that a line put there", firm=True)

    def befall(self, play: Play, mech: Mech) -> None:
        remove_table_mark(play, mech, self.name)
