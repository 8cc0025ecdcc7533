"""The walls and domes of the Napoleon's and the Saladin's licenses."""

from collections.abc import Iterator, Mapping
from math import dist

from msgspec import structs

from scramline.chance import Amount
from scramline.game import Refusal
from scramline.grid import Cell
from scramline.grid.shapes import line
from scramline.lancer.gear.auras import Source, ask_gm
from scramline.lancer.gear.core.ha.charges import standing_in
from scramline.lancer.gear.core.ha.shared import (
    Anchoring,
    aimed_cell,
    cells_around,
    harm,
    reacts,
    resisted_if_noted,
    unoccupied,
    world_of,
)
from scramline.lancer.gear.core.ha.zones import Dome, Zoned, column, lies_between
from scramline.lancer.gear.doing import pick
from scramline.lancer.map.bodies import body_at, cells_of, hostile, unfit
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import Body, named
from scramline.lancer.map.placing import GaveWay, relocate
from scramline.lancer.model.dice import Die
from scramline.lancer.model.equipment import Deployable, ItemAction
from scramline.lancer.model.sheet import Sheet
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.conditions import inflict
from scramline.lancer.rules.heat import heat_self
from scramline.lancer.rules.marks import THIS_TURN, Timer, is_marked, put_mark, remove_mark
from scramline.lancer.triggers.kinds import (
    AfterAttack,
    AfterMove,
    AfterUse,
    AfterWreck,
    BarrierQuery,
    BeforeAttackRoll,
    BeforeDamage,
    CoverQuery,
)
from scramline.lancer.triggers.rules import Aim, on

RAISE, LOWER = "Raise Stasis Barrier", "Lower Stasis Barrier"
CONSUMED = Die(title="Stasis Barrier", needs=4, verdicts=("the attack gets through", "the attack is consumed"))


class StasisBarrier(Zoned):
    """A Line 4 wall, 4 high, that blocks movement and is soft cover. On a 4+ it consumes an attack that it covers
    against. With no map, the GM says which attacks cross it."""

    ids = ("ms_stasis_barrier",)
    outlives = True
    zones = ("stasis barrier",)
    everywhere = True
    actions = (ItemAction(name=RAISE), ItemAction(name=LOWER, cost=0))
    aims: Mapping[str, Aim] = {RAISE: Aim("cell", "range 1")}

    def fields(self, sheet: Sheet) -> tuple[Deployable, ...]:
        """Nothing can harm it, so it is no unit."""
        return self.item.deployables

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if use.action == LOWER and not self.is_laid(world, owner):
            yield Refusal(f"{owner.name} has no barrier up")
        if use.action == RAISE and world.map and use.cell and not _walls(world, owner, use.cell):
            yield Refusal(f"no line of 4 free cells runs through {named(use.cell)}")

    @on(AfterUse)
    def switch(self, play: Play, mech: Mech, use: AfterUse) -> None:
        if use.action == LOWER:
            self.lift(play, mech)
        elif (cell := aimed_cell(play, mech, use, 1)) and (walls := _walls(play.world, mech, cell)):
            self.lay(play, mech, walls[pick(play, mech, "Where does the barrier run?", walls)], ())
        else:
            self.lay(play, mech, (), ())

    def track(self, play: Play, mech: Mech, move: AfterMove) -> None:
        """Nobody stands in it."""

    @on(BarrierQuery, to="any")
    def obstruct(self, mech: Mech, query: BarrierQuery) -> Body | None:
        if not (cells := self.cells(world := world_of(query), mech)):
            return None
        return column(cells, 4 + max(ground_of(world)[cell].height for cell in cells))

    @on(BeforeAttackRoll, to="any")
    def consume(self, play: Play, mech: Mech, roll: BeforeAttackRoll) -> BeforeAttackRoll:
        shot, target = roll.shot, roll.target
        if shot.seeking or not (shot.kind == "ranged" or shot.thrown) or not self._shields(play, mech, roll):
            return roll
        if not target.has("invisible") and play.roll(mech, CONSUMED):
            return structs.replace(roll, shot=shot.noting(target.id, self.name)).avert()
        put_mark(play, target, mech, self, THIS_TURN, "screened")
        return roll

    def _shields(self, play: Play, mech: Mech, roll: BeforeAttackRoll) -> bool:
        world, attacker, target = play.world, roll.source, roll.target
        if not (attacker and self.is_laid(world, mech)):
            return False
        if not world.map:
            return ask_gm(play, mech, f"Is the Stasis Barrier between {attacker.name} and {target.name}?")
        ends = roll.shot.origin.cells if roll.shot.origin else cells_of(world, attacker), cells_of(world, target)
        low = min(attacker.altitude, target.altitude) < 4
        return low and all(ends) and lies_between(world, self.cells(world, mech), *ends)

    @on(CoverQuery, to="any")
    def screen(self, mech: Mech, query: CoverQuery) -> str | None:
        return "soft" if is_marked(query.target, mech, self, "screened") else None

    @on(AfterAttack, to="any")
    def unscreen(self, play: Play, mech: Mech, attack: AfterAttack) -> None:
        remove_mark(play, attack.target, mech, self, "screened")

    @on(BeforeDamage, to="any")
    def stop_reliable(self, play: Play, mech: Mech, landing: BeforeDamage) -> BeforeDamage:
        return landing.avert() if landing.shot and (landing.target.id, self.name) in landing.shot.notes else landing


def _walls(world: LancerWorld, mech: Mech, cell: Cell) -> dict[str, list[Cell]]:
    """Each free Line 4 through the cell, by its ends. Those that lie closest to the unit come first."""
    ground, own = ground_of(world), cells_of(world, mech)
    grid, found = ground.grid, []
    for ahead in grid.neighbours(cell):
        behind = line(grid, ahead, cell, 4)
        row = [*reversed(behind), *line(grid, cell, ahead, 3)]
        found += [sorted(row[start : start + 4]) for start in range(4)]
    free = [wall for wall in found if unoccupied(world, filter(ground.__contains__, wall)) == wall]
    free.sort(key=lambda wall: sum(dist(grid.centre(each), grid.centre(*own)) for each in wall))
    return {f"{named(wall[0])} to {named(wall[-1])}": wall for wall in free}


class Blinkshield(Dome):
    """A Burst 4 bubble until the end of its next turn. No move, attack or effect crosses its edge."""

    ids = ("ms_blinkshield",)
    zones = ("blinkshield",)

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        new = set(cells_around(world, cells_of(world, owner), 4))
        for area in world.areas:
            if area.name == self.zones[0] and new.intersection(area.cells) and not new.issubset(area.cells):
                yield Refusal("it would cross the edge of another Blinkshield")

    @on(AfterUse)
    def enclose(self, play: Play, mech: Mech, use: AfterUse) -> None:
        self.lay_burst(play, mech, 4, Timer(1))
        bubble = self.cells(play.world, mech)
        for unit in standing_in(play.world, bubble):
            if not bubble.issuperset(cells_of(play.world, unit)):
                play.then(self._sort_out, mech, unit)

    def _sort_out(self, play: Play, mech: Mech, unit: Mech) -> None:
        world, bubble = play.world, self.cells(play.world, mech)
        chooser = unit if save(play, unit, "agility", mech) else mech
        side = pick(play, chooser, f"On which side of the Blinkshield is {unit.name}?", ("outside", "inside"))
        fits = bubble.issuperset if side == "inside" else bubble.isdisjoint
        for cell in cells_around(world, [unit.at] if unit.at else [], 10):
            if fits(body_at(ground_of(world), cell, unit.sheet.size, unit.flipped).cells) and not unfit(
                world, unit, cell
            ):
                relocate(world, unit, cell, unit.altitude)
                play.tell(GaveWay(unit.name, named(cell)))
                return

    def track(self, play: Play, mech: Mech, move: AfterMove) -> None:
        """Nobody enters or leaves."""

    @on(BarrierQuery, to="any")
    def seal(self, mech: Mech, query: BarrierQuery) -> Body | None:
        if not (bubble := self.cells(world := world_of(query), mech)):
            return None
        if not self.holds(world, mech, query.target):
            return column(bubble)
        beyond = ground_of(world).cells() if query.teleports else ground_of(world).grid.ring(bubble)
        return column(cell for cell in beyond if cell not in bubble)


class Hardlight(Dome, Anchoring):
    """A Burst 3 dome that no attack or effect crosses, while its user is Immobilized. To pass its edge, once a round,
    or to start a turn on it, costs 2 burn."""

    ids = ("ms_hardlight_defense_system",)
    zones = ("hardlight shield",)
    actions = (ItemAction(name="Deactivate Hardlight Defense System", activation="protocol", heat="0"),)

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if (is_up := self.is_laid(world, owner)) == (use.action == self.name):
            yield Refusal(f"{self.name} is {'up already' if is_up else 'not up'}")

    @on(AfterUse)
    def switch(self, play: Play, mech: Mech, use: AfterUse) -> None:
        if use.action == self.name:
            self.lay_burst(play, mech, 3)
            put_mark(play, mech, mech, self, status="immobilized")
        else:
            self.let_go(play, mech)

    @on(AfterWreck)
    def fail(self, play: Play, mech: Mech, wreck: AfterWreck) -> None:
        self.let_go(play, mech)

    def let_go(self, play: Play, mech: Mech) -> None:
        super().let_go(play, mech)
        self.lift(play, mech)

    def touch(self, play: Play, mech: Mech, zone: Source, unit: Mech) -> None:
        if not self.cells(play.world, mech).issuperset(cells_of(play.world, unit)):
            self._sear(play, mech, unit)

    def crossed(self, play: Play, mech: Mech, zone: Area, unit: Mech, inward: bool) -> None:
        if self.is_first_time(play, mech, zone, unit):
            self._sear(play, mech, unit)

    def _sear(self, play: Play, mech: Mech, unit: Mech) -> None:
        self.sign(play, mech, "burns what is on its edge")
        harm(play, unit, mech, "2 burn")


class Enclave(Zoned):
    """A Burst 3 dome until the end of its next turn, while its user is Immobilized. Weapons fired into it take +1
    Difficulty, and a reaction for 2 heat gives one target in it resistance to an attack."""

    ids = ("ms_enclave_pattern_support_shield",)
    zones = ("ENCLAVE dome",)
    automatic = ("Blinkfield Intervention",)
    usually = "ask"

    @on(AfterUse)
    def enclose(self, play: Play, mech: Mech, use: AfterUse) -> None:
        self.lay_burst(play, mech, 3, Timer(1))
        inflict(play, mech, Status("immobilized", 1), mech)

    @on(BeforeAttackRoll, to="any")
    def shelter(self, play: Play, mech: Mech, roll: BeforeAttackRoll) -> BeforeAttackRoll:
        world, target = play.world, roll.target
        if not (roll.source and self.holds(world, mech, target)):
            return roll
        if roll.shot.kind != "tech" and not self.holds(world, mech, roll.source):
            roll = roll.with_edge(-1, self.name)
        if roll.shot.kind == "tech" or hostile(mech, target):
            return roll
        if not reacts(play, mech, self, f"halve the damage to {target.name}, for 2 heat"):
            return roll
        heat_self(play, mech, Amount(bonus=2))
        return structs.replace(roll, shot=roll.shot.noting(target.id, self.name))

    @on(BeforeDamage, to="any")
    def soften(self, play: Play, mech: Mech, landing: BeforeDamage) -> BeforeDamage:
        return resisted_if_noted(landing, self)
