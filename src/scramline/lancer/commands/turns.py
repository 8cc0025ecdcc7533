"""Commands that keep time: turns, the end of a fight, rests and repairs."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from scramline.game import Command, Group, Named, Refusal, Risk, Targets, Unit
from scramline.game.commands import Subject
from scramline.lancer import repairs, turns
from scramline.lancer.commands.risks import damage_risks
from scramline.lancer.state import Fight, Mech, Play

CaughtArgument = Annotated[
    tuple[str, ...] | None, Targets(keyword="caught", help="Who is in the blast, should there be one; or `nobody`")
]


def meltdown_caution(world: Fight) -> str:
    mech = world.acting
    if mech and mech.countdown == 0 and not (mech.secret or mech.hidden or "countdown" in mech.concealed):
        return f"{mech.name} melts down when this turn ends."
    return ""


class Turn(Command[Fight], frozen=True, kw_only=True):
    """Start a unit's turn, first ending one that is open. With no activation left, it opens a new round."""

    verb = "turn"
    label = "Start turn"
    caught: CaughtArgument = None

    @classmethod
    def offered(cls, world: Fight, unit: Mech) -> bool:
        return turns.takes_turns(unit) and world.active != unit.id

    @classmethod
    def barred(cls, world: Fight, unit: Mech) -> Iterator[Refusal]:
        if not turns.takes_turns(unit):
            yield Refusal(f"{unit.name} {'is destroyed' if unit.destroyed else 'takes no turns'}", firm=True)

    def caution(self, world: Fight) -> str:
        return meltdown_caution(world)

    def apply(self, play: Play) -> None:
        play.then(turns.take_turn, play.world.unit(self.unit), self.caught)


class EndTurn(Command[Fight], frozen=True, kw_only=True):
    """End the open turn: burn is checked, timers run out, and a countdown at 0 fires."""

    verb = "end turn"
    subject = "none"
    caught: CaughtArgument = None

    @classmethod
    def acts_for(cls, world: Fight, subject: str) -> list[Unit]:
        return [world.acting] if world.acting else []

    @classmethod
    def barred(cls, world: Fight, unit: None) -> Iterator[Refusal]:
        if world.active is None:
            yield Refusal("no turn is open", firm=True)

    def caution(self, world: Fight) -> str:
        return meltdown_caution(world)

    def risks(self, world: Fight) -> Iterable[Risk]:
        mech = world.acting
        return damage_risks(mech.name) if mech and mech.burn and mech.countdown != 0 else ()

    def apply(self, play: Play) -> None:
        turns.end_turn(play, self.caught)


class Respite(Command[Fight], frozen=True, kw_only=True):
    """What cannot happen during a turn, or while a countdown runs."""

    subject: ClassVar[Subject] = "none"
    gm_only = True

    @classmethod
    def barred(cls, world: Fight, unit: Mech | None) -> Iterator[Refusal]:
        return repairs.no_respite(world)


class EndFight(Respite, frozen=True, kw_only=True):
    """End the fight: Overshield and core powers end, and each player is told what to copy into COMP/CON."""

    verb = "end fight"

    def apply(self, play: Play) -> None:
        repairs.end_fight(play)


class ForGroup(Respite, frozen=True, kw_only=True):
    who: Annotated[str, Group(help="The players, unless another side or a unit is named")] = ""

    def members(self, world: Fight) -> list[Mech]:
        """With their pilots and drones, on the field or not."""
        ids = {unit.id for unit in world.group(self.who or turns.PLAYERS)}
        return [unit for unit in world.units if unit.id in ids or unit.part_of in ids]


class Rest(ForGroup, frozen=True, kw_only=True):
    """Rest: clear heat, burn, statuses and conditions. Spend Repairs with `repair`."""

    verb = "rest"

    def apply(self, play: Play) -> None:
        for unit in self.members(play.world):
            play.then(repairs.rest, unit)


class FullRepair(ForGroup, frozen=True, kw_only=True):
    """Restore everything, wrecks and ejected pilots too, but not a mech that melted down."""

    verb = "full repair"
    label = "Full Repair"
    restores = True

    def apply(self, play: Play) -> None:
        for unit in self.members(play.world):
            play.then(repairs.full_repair, unit)


class Repair(Respite, frozen=True, kw_only=True):
    """Spend Repairs in a rest: full `hp` or a broken item for 1, a `structure` or `stress` for 2, a `wreck` for 4."""

    verb = "repair"
    subject = "unit"
    gm_only = False
    restores = True
    what: Annotated[str, Named("part", lambda scope: [*repairs.COSTS, *(item.name for item in scope.unit.sheet.items)])]

    @classmethod
    def offered(cls, world: Fight, unit: Mech) -> bool:
        return world.active is None and bool(unit.sheet.max_repairs and repairs.repairable(unit))

    @classmethod
    def examples(cls, world: Fight, unit: Mech) -> Iterable[Self]:
        return [cls(unit=unit.name, what=what) for what in repairs.repairable(unit)]

    def refusals(self, world: Fight) -> Iterator[Refusal]:
        mech = world.unit(self.unit)
        if self.what not in (possible := repairs.repairable(mech)):
            instead = f": it can repair {', '.join(possible)}" if possible else ""
            yield Refusal(f"{mech.name} has no {self.what} to repair{instead}", firm=True)
        if mech.repairs < (cost := repairs.repair_cost(mech, self.what)[0]):
            yield Refusal(f"that takes {cost} of {mech.name}'s Repairs, and it has {mech.repairs}")

    def caption(self, world: Fight) -> str:
        cost, _ = repairs.repair_cost(world.unit(self.unit), self.what)
        return f"Repair {'HP' if self.what == 'hp' else self.what} ({cost})"

    def apply(self, play: Play) -> None:
        repairs.repair(play, play.world.unit(self.unit), self.what)
