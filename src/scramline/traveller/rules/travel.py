"""Travel between fights."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Annotated, NamedTuple, Self

from scramline.game import Command, Duration, Event, OneOf, Play, Refusal, Sight, only_changes
from scramline.traveller.model.sheet import Options
from scramline.traveller.model.state import HOUR, MINUTE, Combatant, TravellerWorld
from scramline.traveller.model.words import span
from scramline.traveller.rules.clock import pass_time
from scramline.traveller.rules.movement import refusals_to_move, slowing
from scramline.traveller.rules.power import lasts


class Terrain(NamedTuple):
    pp: int  # an hour
    speed: int  # km an hour


TERRAINS = {"normal": Terrain(1, 80), "rough": Terrain(2, 80), "extreme": Terrain(2, 40)}


class Travelled(Event, frozen=True):
    km: float
    speed: int
    seconds: int
    cut_short: bool = False
    veiled = "{unit} travels."

    def words(self, sight: Sight) -> str:
        stop = ", and stops as a tank runs dry" * self.cut_short
        return f"{self.unit} travels {round(self.km, 1):,.10g} km in {span(self.seconds)} at {self.speed} km/h{stop}."


def speed(mech: Combatant, options: Options, terrain: Terrain) -> int:
    return terrain.speed // slowing(mech, options)


def km_left(mech: Combatant, options: Options, terrain: Terrain = TERRAINS["normal"]) -> int:
    """How far it could go on what is in its tank."""
    seconds = None if any(refusals_to_move(mech)) else lasts(mech, options, terrain.pp)
    return int((seconds or 0) * speed(mech, options, terrain) / HOUR)


@only_changes("travelled")
def _cover_ground(
    play: Play[TravellerWorld], mech: Combatant, pace: int, seconds: Fraction | int, cut_short: bool
) -> None:
    mech.travelled += int(pace * seconds)
    play.tell(Travelled(mech.name, float(pace * seconds / HOUR), pace, int(seconds), cut_short))


class Travel(Command[TravellerWorld], frozen=True, kw_only=True):
    """Travel together at the slowest mech's speed, until the time is up or one runs dry. Everyone else waits."""

    verb = "travel"
    subject = "group"
    gm_only = True
    minutes: Annotated[int, Duration(help="Such as 90m or 2h.")]
    terrain: Annotated[str, OneOf(tuple(TERRAINS), help="Rough costs more power; extreme is slower too.")] = "normal"

    def named(self, world: TravellerWorld) -> list[Combatant]:
        return world.group(self.unit) if self.unit else world.present()

    def party(self, world: TravellerWorld) -> list[Combatant]:
        return [unit for unit in self.named(world) if unit.is_mech and not any(refusals_to_move(unit))]

    def moving(self, world: TravellerWorld) -> Fraction | int:
        """The seconds on the road."""
        left = (lasts(mech, world.options, TERRAINS[self.terrain].pp) for mech in self.party(world))
        times: list[Fraction | int] = [self.minutes * MINUTE, *filter(None, left)]
        return min(times)

    @classmethod
    def offered(cls, world: TravellerWorld, unit: None) -> bool:
        return not world.fighting

    @classmethod
    def barred(cls, world: TravellerWorld, unit: None) -> Iterator[Refusal]:
        return world.refusals_to_take_time()

    def refusals(self, world: TravellerWorld) -> Iterator[Refusal]:
        if not self.party(world):
            named = self.named(world)
            alone = [*named[0].refusals_of_a_person(), *refusals_to_move(named[0])] if len(named) == 1 else []
            yield Refusal(alone[0].reason if alone else "there is no mech that can move", firm=True)

    @classmethod
    def examples(cls, world: TravellerWorld, unit: None) -> Iterable[Self]:
        return [cls(minutes=60, terrain=terrain) for terrain in TERRAINS]

    def apply(self, play: Play[TravellerWorld]) -> None:
        world, terrain, seconds = play.world, TERRAINS[self.terrain], self.minutes * MINUTE
        party, moving = self.party(world), self.moving(world)
        pace = min(speed(mech, world.options, terrain) for mech in party)
        for mech in party:
            play.then(_cover_ground, mech, pace, moving, moving < seconds)
        pass_time(play, seconds, party, terrain.pp, moving)

    def caution(self, world: TravellerWorld) -> str:
        moving = self.moving(world)
        travel = TERRAINS[self.terrain].pp
        dry = [mech.name for mech in self.party(world) if lasts(mech, world.options, travel) == moving]
        return f"{' and '.join(dry)} will run dry after {span(int(moving))}, and the journey ends there." if dry else ""
