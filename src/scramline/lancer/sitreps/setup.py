"""The GM's commands: setting a sitrep up, its reserves, and ruling on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, get_args

from msgspec import structs

from scramline import limits
from scramline.game import Command, Event, Flag, Named, Number, OneOf, Refusal, Scope, Text, Words
from scramline.game.commands import parameters
from scramline.grid import Cell
from scramline.lancer import roster
from scramline.lancer.map.arguments import Spot
from scramline.lancer.map.editing import laying
from scramline.lancer.map.file import edges
from scramline.lancer.map.model import Map, named
from scramline.lancer.model.state import LancerWorld, Play
from scramline.lancer.rules import turns
from scramline.lancer.sitreps import deployment, layout, rounds, scoring
from scramline.lancer.sitreps.file import NO_MAP, read_sitrep, zone_named
from scramline.lancer.sitreps.goals import goal_of
from scramline.lancer.sitreps.model import Kind, Sitrep, Tie, Victory
from scramline.lancer.sitreps.objective import objective_of

ROUNDS = limits.SITREP_ROUNDS


class SitrepSet(Event, frozen=True):
    title: str
    rounds: int
    goal: str
    says = veiled = "{title}, in {rounds} rounds. {goal}"


class SitrepDropped(Event, frozen=True):
    says = veiled = "The GM calls the sitrep off."


def _zones(scope: Scope) -> list[str]:
    world = scope.world
    return [zone.name for zone in world.map.zones] if isinstance(world, LancerWorld) and world.map else []


def _units(scope: Scope) -> list[str]:
    return [unit.name for unit in scope.world.units if unit.part_of is None and unit.sheet.kind != "objective"]


@dataclass(frozen=True)
class ZoneName(Named):
    """A script is read before it is played, and an earlier line may draw the zone. So the command checks the name."""

    def one(self, words: Words, scope: Scope) -> str:
        known = sorted(self.among(scope), key=len, reverse=True)
        return next((name for name in known if words.skip(name)), "") or words.take("a zone").text


def _zone(world: LancerWorld, name: str) -> str:
    return zone_named(world.map, name) if name and world.map else ""


def _role(keyword: str, help: str) -> Named:
    return ZoneName("zone", _zones, many=True, keyword=keyword, help=help)


def running(world: LancerWorld) -> Iterator[Refusal]:
    if not world.sitrep:
        yield Refusal("this fight has no sitrep", firm=True)
    elif world.verdict:
        yield Refusal("the sitrep is over", firm=True)


class Ruling(Command[LancerWorld], frozen=True, kw_only=True):
    subject = "none"
    gm_only = True

    @classmethod
    def offered(cls, world: LancerWorld, unit: Any) -> bool:
        """The sitrep's strip and panel have their own buttons."""
        return False

    @classmethod
    def barred(cls, world: LancerWorld, unit: Any) -> Iterator[Refusal]:
        return running(world)


class SetUp(Ruling, frozen=True, kw_only=True):
    """Set up a sitrep, in the place of any other. Zones that are given no role take one from their names."""

    verb = "sitrep"
    restores = True
    kind: Annotated[Kind, Named("kind", lambda scope: get_args(Kind))]
    rounds: Annotated[int | None, Number(1, ROUNDS, keyword="rounds", help="The last round")] = None
    zones: Annotated[
        str, OneOf(("mine", "usual", "battlefield"), keyword="zones", help="The map's, the usual, or on a new map")
    ] = ""
    seed: Annotated[int, Number(keyword="seed", help="The number of a random battlefield")] = 0
    reserves: Annotated[bool, Flag(keyword="with reserves", help="Hold back the usual share of enemies")] = False
    true_zone: Annotated[str, Text(keyword="true zone", help="For Recon; with none, the dice settle it")] = ""
    name: Annotated[str, Text(keyword="called")] = ""
    victory: Annotated[Victory | None, OneOf(get_args(Victory), keyword="won by")] = None
    target: Annotated[int | None, Number(keyword="first to", help="Points that win at once")] = None
    tie: Annotated[Tie | None, OneOf(get_args(Tie), keyword="tie", help="Who wins a tie")] = None
    control: Annotated[tuple[str, ...], _role("hold", "The control zones")] = ()
    deployment: Annotated[tuple[str, ...], _role("players in", "Where the players deploy")] = ()
    enemy_deployment: Annotated[tuple[str, ...], _role("enemies in", "Where the enemies deploy")] = ()
    extraction: Annotated[tuple[str, ...], _role("extract at", "The extraction zones")] = ()
    pickup: Annotated[tuple[str, ...], _role("objective in", "Where the Objective starts")] = ()
    ingress: Annotated[tuple[str, ...], _role("reserves at", "The ingress zones")] = ()

    @classmethod
    def barred(cls, world: LancerWorld, unit: Any) -> Iterator[Refusal]:
        yield from ()

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        if not world.map and self.zones != "battlefield":
            yield Refusal(f"{NO_MAP}: give the fight one, or add `zones battlefield`", firm=True)
        elif self._sitrep(self._map(world)).rounds < world.round:
            yield Refusal(f"this is round {world.round} already: give it more `rounds`", firm=True)

    def _map(self, world: LancerWorld) -> Map:
        if self.zones == "battlefield":
            return layout.battlefield(
                self.kind, world.map.layout if world.map else "hex", *layout.USUAL_SIZE, self.seed
            )
        assert world.map, "it is refused without one"
        if self.zones == "usual" or not (self.zones or world.map.zones):
            return structs.replace(world.map, zones=layout.usual_zones(self.kind, world.map))
        return world.map

    def _sitrep(self, drawn: Map) -> Sitrep:
        given = {each.name: value for each in parameters(SetUp) if (value := getattr(self, each.name))}
        return read_sitrep({key: given[key] for key in Sitrep.__struct_fields__ if key in given}, drawn)

    def apply(self, play: Play) -> None:
        world = play.world
        drawn = self._map(world)
        sitrep, cargo = self._sitrep(drawn), objective_of(world)
        keeps_objective = bool(cargo and sitrep.victory == "objective" and not (cargo.destroyed or cargo.extracted))
        held = [(unit, unit.arrives or 0) for unit in world.units if unit.in_reserve]
        if world.sitrep:
            rounds.clear(world)
        if self.zones == "battlefield":
            laying.take_away(world)
        if cargo:
            cargo.present = keeps_objective
        if drawn != world.map and not world.last_side:  # it has other zones to deploy in
            for unit in world.units:
                unit.at = None
        world.map, world.sitrep = drawn, sitrep
        for unit, number in held:
            unit.present, unit.arrives = False, min(number, sitrep.rounds)
        play.tell(SitrepSet("", sitrep.title, sitrep.rounds, goal_of(sitrep)))
        if sitrep.victory == "objective":
            deployment.line_up(play, [cargo if cargo and keeps_objective else play.add_unit(roster.objective())])
        if self.reserves and (waves := deployment.USUAL_WAVES.get(self.kind)):
            for unit, number in list(deployment.usual_reserves(world, waves)):
                deployment.hold_back(play, unit, min(number, sitrep.rounds), "")
        if world.last_side:
            play.then(rounds.open_round)


class Limit(Ruling, frozen=True, kw_only=True):
    """Change the sitrep's last round."""

    verb = "sitrep rounds"
    rounds: Annotated[int, Number(1, ROUNDS)]

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        if self.rounds < world.round:
            yield Refusal(f"this is round {world.round} already", firm=True)

    def apply(self, play: Play) -> None:
        assert play.world.sitrep, "it is refused without one"
        sitrep = play.world.sitrep = structs.replace(play.world.sitrep, rounds=self.rounds)
        play.tell(SitrepSet("", sitrep.title, sitrep.rounds, goal_of(sitrep)))


class CallOff(Ruling, frozen=True, kw_only=True):
    """Go on with no sitrep. Its reserves stay off the field."""

    verb = "sitrep off"
    restores = True

    @classmethod
    def barred(cls, world: LancerWorld, unit: Any) -> Iterator[Refusal]:
        if not world.sitrep:
            yield from running(world)

    def apply(self, play: Play) -> None:
        rounds.clear(play.world)
        play.tell(SitrepDropped(""))


class Reserve(Ruling, frozen=True, kw_only=True):
    """Hold units in reserve, unknown to the players, until a round starts or the GM brings them in."""

    verb = "reserve"
    units: Annotated[tuple[str, ...], Named("unit", _units, many=True)]
    round: Annotated[int, Number(0, ROUNDS, keyword="round", help="They come as it starts")] = 0
    zone: Annotated[str, ZoneName("zone", _zones, keyword="at", help="Where they come, if not an ingress zone")] = ""

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        if world.sitrep and self.round > world.sitrep.rounds:
            yield Refusal(f"the last round is {world.sitrep.rounds}", firm=True)
        if world.last_side and 0 < self.round <= world.round:
            yield Refusal(f"round {self.round} has begun: name a later one, or use `bring in`", firm=True)
        for unit in map(world.unit, self.units):
            if unit.beaten or unit.id == world.active:
                yield Refusal(f"{unit.name} is {'out of the fight' if unit.beaten else 'in its turn'}", firm=True)

    def apply(self, play: Play) -> None:
        for unit in map(play.world.unit, self.units):
            deployment.hold_back(play, unit, self.round, _zone(play.world, self.zone))


class BringIn(Ruling, frozen=True, kw_only=True):
    """Bring reserves onto the map now."""

    verb = "bring in"
    units: Annotated[tuple[str, ...], Named("unit", _units, many=True)]
    zone: Annotated[str, ZoneName("zone", _zones, keyword="at", help="Where they come, if not an ingress zone")] = ""
    cell: Annotated[Cell | None, Spot(keyword="near", help="Or the cell where they come")] = None

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        if self.cell and world.map and self.cell not in world.map:
            yield Refusal(f"{named(self.cell)} is off the map, {edges(world.map)}", firm=True)
        for unit in map(world.unit, self.units):
            if unit.present:
                yield Refusal(f"{unit.name} is in the fight already", firm=True)

    def apply(self, play: Play) -> None:
        for name in dict.fromkeys(self.units):
            unit = play.world.unit(name)
            unit.at = self.cell or unit.at
            play.then(deployment.arrive, unit, "" if self.cell else _zone(play.world, self.zone))


class EndRound(Ruling, frozen=True, kw_only=True):
    """End the sitrep's round and score it, though some have not had their turn."""

    verb = "end round"
    ends_moment = True

    def apply(self, play: Play) -> None:
        world = play.world
        if not world.last_side:
            world.last_side = turns.sides_in_order(world)[-1] if world.sides() else world.party()
            play.then(rounds.open_round)
        turns.end_turn(play)
        play.then(turns.next_round)


class Award(Ruling, frozen=True, kw_only=True):
    """Give a side points, or take some away."""

    verb = "score"
    side: Annotated[str, Named("side", lambda scope: ("players", "enemies"))]
    points: Annotated[int, Number(-ROUNDS, ROUNDS)]

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        if world.sitrep and world.sitrep.victory not in ("points", "gm"):
            yield Refusal(f"{world.sitrep.title} is not won on points: use `declare`", firm=True)

    def apply(self, play: Play) -> None:
        scoring.award(play, int(self.side == "enemies"), self.points, "the GM's ruling")


class Declare(Ruling, frozen=True, kw_only=True):
    """End the sitrep now, and say who has won."""

    verb = "declare"
    winner: Annotated[Tie, OneOf(get_args(Tie))]

    def apply(self, play: Play) -> None:
        scoring.decide(play, scoring.TIES[self.winner], "the GM rules so")
