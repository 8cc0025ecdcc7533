"""Reloading, refuelling, patches and repairs. What takes time is done when the time is up."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil
from typing import Annotated, Self

from scramline.game import Command, Duration, Event, OneOf, Play, Refusal, Risk, Sight
from scramline.traveller.model.sheet import Options
from scramline.traveller.model.state import HOUR, MINUTE, RESULTS, Combatant, TravellerWorld
from scramline.traveller.model.words import counted, span
from scramline.traveller.rules.clock import emptied_by, pass_time
from scramline.traveller.rules.maintenance import mechanical
from scramline.traveller.rules.power import drawn, hourly

RELOADING = 15 * MINUTE
KG_A_ROUND = 35
REPRESSURISING = 30 * MINUTE
SOURCES = {"fuel": "ship's fuel", "water": "water", "ice": "ice"}


class Reloaded(Event, frozen=True):
    rounds: int
    tone = "good"

    def words(self, sight: Sight) -> str:
        return f"{self.unit} is reloaded with {counted(self.rounds, 'round')}, about {self.rounds * KG_A_ROUND:,} kg."


class Refuelled(Event, frozen=True):
    source: str
    gained: int
    pp: int
    burned: int = 0
    reveals = "pp"
    tone = "good"

    def words(self, sight: Sight) -> str:
        meanwhile = f" while life support takes {self.burned}" if self.burned else ""
        return f"{self.unit} takes on {self.gained} pp from {self.source}{meanwhile}, and has {self.pp}."


class Patched(Event, frozen=True):
    left: int
    tone = "good"

    def words(self, sight: Sight) -> str:
        if self.left:
            return f"{self.unit} has a breach patched: {self.left} left."
        return f"{self.unit}'s last breach is patched: pressure returns in {span(REPRESSURISING)}."


class Repaired(Event, frozen=True):
    result: str
    left: int
    says = "{unit} has a {result} hit repaired: {left} left."
    tone = "good"


def _reload(play: Play[TravellerWorld], unit: Combatant) -> None:
    play.tell(Reloaded(unit.name, sum(unit.full_load) - unit.ammo))
    unit.magazines = unit.full_load


def _refuel(play: Play[TravellerWorld], mech: Combatant, source: str, seconds: int) -> None:
    """Ruling: life support runs meanwhile, but a mech that starts dry stays shut down until the job is done."""
    options = play.world.options
    burned, mech.meter = divmod(drawn(mech, options, seconds), HOUR)
    room = mech.sheet.max_pp - mech.pp + burned
    gained, intake = divmod(mech.intake + _flow(options, source) * seconds, HOUR)
    gained, mech.intake = (room, 0) if source == "fuel" or gained >= room else (gained, intake)
    burned = min(burned, mech.pp + gained)
    mech.pp += gained - burned
    play.tell(Refuelled(mech.name, SOURCES[source], gained, mech.pp, burned))


def _flow(options: Options, source: str) -> int:
    """The pp an hour from water or ice."""
    return options.water_pp if source == "water" else options.ice_pp


def _patch(play: Play[TravellerWorld], mech: Combatant) -> None:
    mech.breach_hits -= 1
    mech.pressure_in = 0 if mech.breach_hits else REPRESSURISING
    play.tell(Patched(mech.name, mech.breach_hits))


def _repair(play: Play[TravellerWorld], mech: Combatant, result: str) -> None:
    if result == "breach":
        _patch(play, mech)
    else:
        setattr(mech, f"{result}_hits", mech.hits(result) - 1)
        play.tell(Repaired(mech.name, result.capitalize(), mech.hits(result)))


class Work(Command[TravellerWorld], frozen=True, kw_only=True):
    """A job between fights, during which everyone else waits."""

    def seconds(self, world: TravellerWorld) -> int:
        raise NotImplementedError

    @classmethod
    def wanted(cls, unit: Combatant) -> bool:
        raise NotImplementedError

    @classmethod
    def offered(cls, world: TravellerWorld, unit: Combatant) -> bool:
        return not (world.fighting or unit.destroyed) and cls.wanted(unit)

    @classmethod
    def barred(cls, world: TravellerWorld, unit: Combatant) -> Iterator[Refusal]:
        yield from unit.refusals_to_act()
        yield from world.refusals_to_take_time()

    def caption(self, world: TravellerWorld) -> str:
        return f"{super().caption(world)} ({span(self.seconds(world))})"

    def caution(self, world: TravellerWorld) -> str:
        # A player may read this, so it names no unit whose figures could be secret.
        emptied = [mech for mech in emptied_by(world, self.seconds(world)) if not (mech.secret or mech.hidden)]
        names = [mech.name for mech in emptied if not (self.verb == "refuel" and mech.name == self.unit)]
        return f"Life support will empty the tank of {' and '.join(names)} meanwhile." if names else ""


class Reload(Work, frozen=True, kw_only=True):
    """Fill the unit's magazines. It takes 15 minutes and lifting gear."""

    verb = "reload"

    def seconds(self, world: TravellerWorld) -> int:
        return RELOADING

    @classmethod
    def wanted(cls, unit: Combatant) -> bool:
        return unit.magazines != unit.full_load

    @classmethod
    def barred(cls, world: TravellerWorld, unit: Combatant) -> Iterator[Refusal]:
        if not any(unit.full_load):
            yield Refusal(f"{unit.name} has no weapon whose ammunition is counted", firm=True)
        yield from super().barred(world, unit)
        if not world.options.lifting_gear:
            yield Refusal(f"there is no lifting gear, and a round weighs about {KG_A_ROUND} kg")

    def apply(self, play: Play[TravellerWorld]) -> None:
        pass_time(play, RELOADING)
        play.then(_reload, play.world.unit(self.unit))


class Refuel(Work, frozen=True, kw_only=True):
    """Fill the tank with ship's fuel, or more slowly from water or ice."""

    verb = "refuel"
    restores = True
    source: Annotated[str, OneOf(tuple(SOURCES))]
    minutes: Annotated[int | None, Duration(help="How long to go on; until the tank is full unless given.")] = None

    def seconds(self, world: TravellerWorld) -> int:
        mech, options = world.unit(self.unit), world.options
        if self.minutes is not None:
            return self.minutes * MINUTE
        if self.source == "fuel":
            return options.fuel_minutes * MINUTE
        missing = (mech.sheet.max_pp - mech.pp) * HOUR + mech.meter - mech.intake
        gain = _flow(options, self.source) - hourly(mech, options)
        return max(0, ceil(Fraction(missing, gain * MINUTE))) * MINUTE if gain > 0 else 0

    @classmethod
    def wanted(cls, unit: Combatant) -> bool:
        return unit.is_mech and unit.pp < unit.sheet.max_pp

    @classmethod
    def barred(cls, world: TravellerWorld, unit: Combatant) -> Iterator[Refusal]:
        yield from unit.refusals_of_a_person()
        yield from super().barred(world, unit)
        if unit.fuel_hits == unit.last_hit("fuel"):
            yield Refusal(f"{unit.name}'s tank holds nothing after three Fuel hits: `repair fuel` first")

    def refusals(self, world: TravellerWorld) -> Iterator[Refusal]:
        options = world.options
        if self.source == "fuel":
            if self.minutes is not None and self.minutes < options.fuel_minutes:
                yield Refusal(f"ship's fuel takes {options.fuel_minutes} minutes: leave the time out")
        elif self.minutes is None and _flow(options, self.source) <= hourly(world.unit(self.unit), options):
            reason = f"life support takes all that {self.source} gives, so the tank would never fill: dismount first"
            yield Refusal(reason, firm=True)

    def caption(self, world: TravellerWorld) -> str:
        return f"Take on {SOURCES[self.source]} ({span(self.seconds(world))})"

    @classmethod
    def examples(cls, world: TravellerWorld, unit: Combatant) -> Iterable[Self]:
        return [cls(unit=unit.name, source=source) for source in SOURCES]

    def apply(self, play: Play[TravellerWorld]) -> None:
        mech, seconds = play.world.unit(self.unit), self.seconds(play.world)
        pass_time(play, seconds, refuelling=mech)
        play.then(_refuel, mech, self.source, seconds)


class Repair(Work, frozen=True, kw_only=True):
    """Throw Mechanical 8+ to remove one hit. It takes an hour, pass or fail."""

    verb = "repair"
    restores = True
    result: Annotated[str, OneOf(RESULTS, help="The kind of hit.")]

    def seconds(self, world: TravellerWorld) -> int:
        return world.options.repair_minutes * MINUTE

    @classmethod
    def wanted(cls, unit: Combatant) -> bool:
        return any(map(unit.hits, RESULTS))

    @classmethod
    def barred(cls, world: TravellerWorld, unit: Combatant) -> Iterator[Refusal]:
        yield from unit.refusals_of_a_person()
        yield from super().barred(world, unit)

    def refusals(self, world: TravellerWorld) -> Iterator[Refusal]:
        if not world.unit(self.unit).hits(self.result):
            yield Refusal(f"{self.unit} has no {self.result.capitalize()} hit to repair", firm=True)

    @classmethod
    def examples(cls, world: TravellerWorld, unit: Combatant) -> Iterable[Self]:
        return [cls(unit=unit.name, result=result) for result in RESULTS if unit.hits(result)]

    def apply(self, play: Play[TravellerWorld]) -> None:
        mech = play.world.unit(self.unit)
        passed = play.roll(mech, mechanical(mech, "Repair", f"works on the {self.result.capitalize()} hit"))
        pass_time(play, self.seconds(play.world))
        if passed:
            play.then(_repair, mech, self.result)

    def risks(self, world: TravellerWorld) -> Iterable[Risk]:
        return [Risk("to pass", lambda event: isinstance(event, Repaired | Patched))]


class Patch(Command[TravellerWorld], frozen=True, kw_only=True):
    """Patch one breach, with no throw. Pressure returns 30 minutes after the last."""

    verb = "patch"

    @classmethod
    def offered(cls, world: TravellerWorld, unit: Combatant) -> bool:
        return unit.breach_hits > 0 and not unit.destroyed

    @classmethod
    def barred(cls, world: TravellerWorld, unit: Combatant) -> Iterator[Refusal]:
        yield from unit.refusals_of_a_person()
        if not unit.breach_hits:
            yield Refusal(f"{unit.name} has no breach to patch", firm=True)
        yield from unit.refusals_to_act()

    def apply(self, play: Play[TravellerWorld]) -> None:
        _patch(play, play.world.unit(self.unit))
