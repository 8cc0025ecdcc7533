"""Getting out of a mech, and back in."""

from collections.abc import Iterable, Iterator
from typing import Self

from msgspec import structs

from scramline.game import Event, Play, Refusal, Risk
from scramline.traveller.model.state import Combatant, TravellerWorld
from scramline.traveller.rules.cautions import TravellerCommand
from scramline.traveller.rules.maintenance import mechanical


class Dismounted(Event, frozen=True, tag="Dismounted"):
    says = veiled = "{unit}'s pilot climbs out."


class Mounted(Event, frozen=True, tag="Mounted"):
    says = veiled = "{unit}'s pilot climbs aboard."


def dismount(play: Play[TravellerWorld], mech: Combatant, forced: bool = False) -> None:
    if mech.hatch_hits and not forced:
        play.world.hatch_tries = tuple(sorted({*play.world.hatch_tries, mech.id}))
        if not play.roll(mech, mechanical(mech, "Jammed hatch", "tries the jammed hatch")):
            return
    mech.aboard = False
    play.tell(Dismounted(mech.name))


def mount(play: Play[TravellerWorld], mech: Combatant) -> None:
    if not mech.aboard:
        mech.aboard = True
        play.tell(Mounted(mech.name))


def _use_round(world: TravellerWorld) -> None:
    """Climbing in or out opens no fight, but it is something that happened in a round of one."""
    if world.phase == "new round":
        world.phase = "movement"


class Dismount(TravellerCommand, frozen=True, kw_only=True):
    """The pilot climbs out, and the mech draws no life support. A jammed hatch takes Mechanical 8+, or `force`."""

    verb = "dismount"
    prised_open: bool = False

    @classmethod
    def offered(cls, world: TravellerWorld, unit: Combatant) -> bool:
        return unit.is_mech and unit.aboard and not unit.destroyed

    @classmethod
    def general_refusals(cls, world: TravellerWorld, unit: Combatant) -> Iterator[Refusal]:
        yield from unit.refusals_of_a_person()
        if not unit.aboard:
            yield Refusal(f"{unit.name} has no pilot aboard", firm=True)
        yield from unit.refusals_to_act()
        yield from world.refusals_after_firing()
        if unit.hatch_hits and unit.id in world.hatch_tries:
            yield Refusal(
                f"{unit.name}'s pilot has tried the hatch this round: end the round, or wait, for another try"
            )

    def when_forced(self) -> Self:
        return structs.replace(self, prised_open=True)

    def apply(self, play: Play[TravellerWorld]) -> None:
        _use_round(play.world)
        dismount(play, play.world.unit(self.unit), self.prised_open)

    def risks(self, world: TravellerWorld) -> Iterable[Risk]:
        if world.unit(self.unit).hatch_hits:
            yield Risk("to open the hatch", lambda event: isinstance(event, Dismounted))


class Mount(TravellerCommand, frozen=True, kw_only=True):
    """The pilot climbs aboard."""

    verb = "mount"

    @classmethod
    def offered(cls, world: TravellerWorld, unit: Combatant) -> bool:
        return unit.is_mech and not (unit.aboard or unit.destroyed)

    @classmethod
    def general_refusals(cls, world: TravellerWorld, unit: Combatant) -> Iterator[Refusal]:
        yield from unit.refusals_of_a_person()
        if unit.aboard:
            yield Refusal(f"{unit.name}'s pilot is aboard already", firm=True)
        yield from unit.refusals_to_act()
        yield from world.refusals_after_firing()

    def apply(self, play: Play[TravellerWorld]) -> None:
        _use_round(play.world)
        mount(play, play.world.unit(self.unit))
