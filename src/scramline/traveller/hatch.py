"""Getting out of a mech, and back in."""

from collections.abc import Iterable, Iterator
from typing import Self

from msgspec import structs

from scramline.game import Command, Event, Play, Refusal, Risk
from scramline.traveller.maintenance import mechanical
from scramline.traveller.state import Combatant, Fight


class Dismounted(Event, frozen=True):
    says = veiled = "{unit}'s pilot climbs out."


class Mounted(Event, frozen=True):
    says = veiled = "{unit}'s pilot climbs aboard."


def dismount(play: Play[Fight], mech: Combatant, forced: bool = False) -> None:
    if mech.hatch_hits and not forced:
        play.world.hatch_tries = tuple(sorted({*play.world.hatch_tries, mech.id}))
        if not play.roll(mech, mechanical(mech, "Jammed hatch", "tries the jammed hatch")):
            return
    mech.aboard = False
    play.tell(Dismounted(mech.name))


def mount(play: Play[Fight], mech: Combatant) -> None:
    if not mech.aboard:
        mech.aboard = True
        play.tell(Mounted(mech.name))


def _use_round(world: Fight) -> None:
    """Climbing in or out opens no fight, but it is something that happened in a round of one."""
    if world.phase == "new round":
        world.phase = "movement"


class Dismount(Command[Fight], frozen=True, kw_only=True):
    """The pilot climbs out, and the mech draws no life support. A jammed hatch takes Mechanical 8+, or `force`."""

    verb = "dismount"
    prised_open: bool = False

    @classmethod
    def offered(cls, world: Fight, unit: Combatant) -> bool:
        return unit.is_mech and unit.aboard and not unit.destroyed

    @classmethod
    def barred(cls, world: Fight, unit: Combatant) -> Iterator[Refusal]:
        yield from unit.not_a_mech()
        if not unit.aboard:
            yield Refusal(f"{unit.name} has no pilot aboard", firm=True)
        yield from unit.unfit()
        yield from world.too_late()
        if unit.hatch_hits and unit.id in world.hatch_tries:
            yield Refusal(f"{unit.name}'s pilot has tried the hatch this round: `end round` for another try")

    def when_forced(self) -> Self:
        return structs.replace(self, prised_open=True)

    def apply(self, play: Play[Fight]) -> None:
        _use_round(play.world)
        dismount(play, play.world.unit(self.unit), self.prised_open)

    def risks(self, world: Fight) -> Iterable[Risk]:
        if world.unit(self.unit).hatch_hits:
            yield Risk("to open the hatch", lambda event: isinstance(event, Dismounted))


class Mount(Command[Fight], frozen=True, kw_only=True):
    """The pilot climbs aboard."""

    verb = "mount"

    @classmethod
    def offered(cls, world: Fight, unit: Combatant) -> bool:
        return unit.is_mech and not (unit.aboard or unit.destroyed)

    @classmethod
    def barred(cls, world: Fight, unit: Combatant) -> Iterator[Refusal]:
        yield from unit.not_a_mech()
        if unit.aboard:
            yield Refusal(f"{unit.name}'s pilot is aboard already", firm=True)
        yield from unit.unfit()
        yield from world.too_late()

    def apply(self, play: Play[Fight]) -> None:
        _use_round(play.world)
        mount(play, play.world.unit(self.unit))
