"""The referee's Wait and Travel panels. What they foretell comes from rehearsing the command."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from scramline.errors import InputError
from scramline.game import GM, Scope, Words, fold
from scramline.game.words import split
from scramline.traveller.model.state import DAY, HOUR, MINUTE, Combatant, TravellerWorld
from scramline.traveller.model.words import distance, span
from scramline.traveller.rules.cautions import Rehearsal
from scramline.traveller.rules.clock import Wait
from scramline.traveller.rules.hatch import Dismount
from scramline.traveller.rules.maintenance import in_service, next_maintenance_in
from scramline.traveller.rules.travel import TERRAINS, LeftBehind, TimeOrDistance, Travel, Travelled

USUAL_WAITS = {"Wait 1 h": HOUR, "8 h": 8 * HOUR, "1 day": DAY}


class WaitChoice(NamedTuple):
    words: str
    minutes: int
    line: str
    caution: str


class Who(NamedTuple):
    value: str
    words: str
    note: str


class Itinerary(NamedTuple):
    summary: str
    legs: list[tuple[str, str]]  # each mech, and what becomes of it


class Waits:
    def __init__(self, world: TravellerWorld) -> None:
        self._world = world

    def of(self, minutes: int, words: str = "", parked: bool = False) -> WaitChoice:
        wait = Wait(minutes=minutes, parked=parked)
        return WaitChoice(words or span(minutes * MINUTE), minutes, str(wait), wait.caution(self._world, GM))

    @cached_property
    def usual(self) -> list[WaitChoice]:
        return [self.of(seconds // MINUTE, words) for words, seconds in USUAL_WAITS.items()]

    @cached_property
    def for_maintenance(self) -> WaitChoice | None:
        """Until any mech may next be maintained."""
        if not (waits := [next_maintenance_in(mech) for mech in self._world.mechs() if in_service(mech)]):
            return None
        minutes = -(-min(waits) // MINUTE)
        return self.of(minutes, f"Wait for the next maintenance ({span(minutes * MINUTE)})")

    def either_way(self, time: str) -> tuple[WaitChoice, WaitChoice]:
        """Aboard, and parked."""
        minutes = TimeOrDistance().minutes(time)
        return self.of(minutes), self.of(minutes, parked=True)

    @cached_property
    def hatches(self) -> list[tuple[str, str]]:
        """The words and the line for each pilot who might get out past a jammed hatch."""
        jammed = [mech for mech in self._world.mechs() if mech.hatch_hits and mech.aboard and mech.conscious]
        return [(f"Try {mech.name}'s hatch", str(Dismount(unit=mech.name))) for mech in jammed if in_service(mech)]


class TravelForm:
    def __init__(self, world: TravellerWorld, entered: Mapping[str, str]) -> None:
        self._world, self._entered = world, entered
        self.terrains = {name: f"{each.speed} km/h, +{each.pp} pp/h" for name, each in TERRAINS.items()}
        self.terrain = entered["terrain"] if entered.get("terrain") in TERRAINS else next(iter(TERRAINS))
        self.length = entered.get("minutes", "") if "changed" in entered else "1h"

    @cached_property
    def groups(self) -> list[Who]:
        """Each side of several mechs, each mech, and everyone. Those who are likeliest to go come first."""
        world, mechs = self._world, [mech for mech in self._world.mechs() if in_service(mech)]
        found: dict[str, Who] = {}
        for mech in sorted(mechs, key=lambda mech: (mech.beaten, fold(mech.side) != world.party())):
            named = [unit.name for unit in world.group(mech.side) if unit.is_mech and in_service(unit)]
            if len(named) > 1:
                found.setdefault(fold(mech.side), Who(mech.side, mech.side, f"{len(named)} mechs"))
            found.setdefault(fold(mech.name), Who(mech.name, mech.name, "beaten" if mech.beaten else ""))
        return [*found.values(), Who("", "Every mech that can", "of any side")]

    @cached_property
    def who(self) -> str:
        values = [group.value for group in self.groups]
        wanted = self._entered.get("who", "") if "changed" in self._entered else None
        return wanted if wanted is not None and wanted in values else values[0]

    @cached_property
    def itinerary(self) -> Itinerary | None:
        """None while the form is unfinished, or if nobody can go."""
        world = self._world
        try:
            length = TimeOrDistance().parse(Words(split(self.length)), Scope(world, None, None))
        except InputError:
            return None
        travel = Travel(unit=self.who, minutes=length, terrain=self.terrain)
        if any(travel.refusals(world)):
            return None
        rehearsal = Rehearsal(travel, world)
        trips = {event.unit: event for event in rehearsal.events if isinstance(event, Travelled)}
        trip = next(iter(trips.values()))
        summary = f"{distance(trip.km)} in {span(trip.seconds)} at {trip.speed} km/h"
        legs = [(name, _spending(world.unit(name), rehearsal.world.unit(name))) for name in trips]
        legs += [
            (event.unit, f"stays behind: {event.reason}") for event in rehearsal.events if isinstance(event, LeftBehind)
        ]
        return Itinerary(f"{summary}, until a tank runs dry" if trip.cut_short else summary, legs)


def _spending(before: Combatant, after: Combatant) -> str:
    return f"spends {before.pp - after.pp} pp, and " + (f"has {after.pp} left" if after.pp else "runs dry")
