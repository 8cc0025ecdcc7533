"""The Monarch, and its licence's gear."""

from collections.abc import Iterator, Mapping

from msgspec import structs

from scramline.chance import Modifier
from scramline.game import Refusal
from scramline.grid import Cell
from scramline.lancer.effects.picking import pick_one
from scramline.lancer.effects.playing import WrittenRule, written
from scramline.lancer.gear.auras import is_character
from scramline.lancer.gear.core.ssc.aids import (
    befall,
    cells_of,
    in_sight,
    is_free,
    named_by_gm,
    pick,
    seen_cells,
    standing_in,
)
from scramline.lancer.gear.core.ssc.fields import areas_of, springs, take_down
from scramline.lancer.map.areas import end_areas, place_area
from scramline.lancer.map.attacks.targeting import ADJACENT, Limit, limit_of, unit_refusal
from scramline.lancer.map.bodies import hostile, is_revealed
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.placing import pick_cell
from scramline.lancer.model.shots import Shot, read_damage
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.areas import distance
from scramline.lancer.rules.attacks import LOCK_ON, attack
from scramline.lancer.rules.conditions import drop, inflict
from scramline.lancer.rules.item_state import Gauge, Switch
from scramline.lancer.rules.marks import is_marked
from scramline.lancer.rules.weapons import Extras, armed, fire, to_hit
from scramline.lancer.triggers.kinds import (
    AfterAction,
    AfterMiss,
    AfterMove,
    AfterStep,
    AfterTargeting,
    AfterUse,
    BeforeAttackRoll,
    BeforeCover,
    BeforeDamage,
    BeforeDamageRoll,
    BeforeFiring,
    ExemptionQuery,
    RoundEnd,
)
from scramline.lancer.triggers.rules import Aim, GearRule, agrees, on, preference

LAUNCHED, DUE = "incoming missiles", "missiles due this round"
ROCKET = "rocket's mark"

written(
    "Once a round, a critical hit with a ranged weapon deals 3 explosive to another enemy within 15 and in sight.",
    "once a round, may, on crit if ranged and weapon: one other enemy within 15 damage 3 explosive",
    ids=("mf_monarch.avenger_silos",),
    usually="always",
)


class SeekingPayload(GearRule):
    """A Launcher spends its target's Lock On to be Seeking against it, and that damage cannot be reduced."""

    ids = ("mf_monarch.seeking_payload",)
    usually = "always"
    order = -1

    def _homes(self, mech: Mech, weapon: str, target: Mech) -> bool:
        return target.has("lock on") and "launcher" in armed(mech, weapon).types and preference(mech, self) != "never"

    @on(ExemptionQuery)
    def seek(self, mech: Mech, query: ExemptionQuery) -> bool:
        return query.to == "sight" and query.source is not None and self._homes(mech, query.name, query.source)

    @on(BeforeAttackRoll)
    def home(self, play: Play, mech: Mech, roll: BeforeAttackRoll) -> BeforeAttackRoll:
        shot, target = roll.shot, roll.target
        if not (shot.weapon and self._homes(mech, shot.name, target)):
            return roll
        if in_sight(play.world, mech, target) and not agrees(play, mech, self, "spend the Lock On to home in", True):
            return roll
        drop(target, "lock on")
        self.sign(play, mech, "homes in")
        roll = structs.replace(roll, shot=shot.noting(target.id, self.name))
        return roll.with_edge(LOCK_ON.value, LOCK_ON.source)

    @on(BeforeCover, by="self")
    def curve(self, play: Play, mech: Mech, cover: BeforeCover) -> BeforeCover:
        return cover.avert() if (cover.target.id, self.name) in cover.shot.notes else cover

    @on(BeforeDamage, by="self")
    def pierce(self, play: Play, mech: Mech, landing: BeforeDamage) -> BeforeDamage:
        if not (landing.shot and (landing.target.id, self.name) in landing.shot.notes):
            return landing
        return structs.replace(landing, hit=structs.replace(landing.hit, irreducible=True))


class DivinePunishment(WrittenRule):
    """Any number of units within 50, in sight or not, take 1d6+4 explosive. An Agility save halves it."""

    ids = ("mf_monarch.core",)
    effects = ("on use: target save agility damage 1d6+4 explosive half",)
    aims: Mapping[str, Aim] = {"": Aim("unit", most=99, indirect=True)}

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        for unit in use.targets:
            if (distance(world, owner, unit) or 0) > 50:
                yield Refusal(f"{unit.name} is beyond Range 50")


written("One attack may have two targets.", ids=("mw_sharanga_missiles",), figures={"targets": 2})
written("Its weapon has +5 Range, and is Ordnance.", ids=("wm_stabilizer_mod",))


class PinakaMissiles(GearRule):
    """It may lay a second Blast, clear of the first. It may delay both until the next round ends, for 3d6, and is then
    Slowed until its next turn ends."""

    ids = ("mw_pinaka_missiles",)
    usually = "ask"
    launched, due = Switch(LAUNCHED), Switch(DUE)

    @on(BeforeFiring)
    def launch(self, play: Play, mech: Mech, firing: BeforeFiring) -> BeforeFiring:
        world, shot = play.world, firing.shot
        if shot.name != self.name or shot.follow_up:
            return firing
        cells: frozenset[Cell] = frozenset()
        if world.map and shot.origin:
            cells = world.map.grid.within(shot.origin.cells, 1)
            second = self._second_blast(play, mech, cells)
            more = (unit.id for unit in standing_in(world, second))
            firing, cells = (
                structs.replace(firing, targets=tuple(dict.fromkeys((*firing.targets, *more)))),
                cells | second,
            )
        if not agrees(play, mech, self, "delay the missiles until the next round ends, for 3d6", default=False):
            return firing
        self.launched.turn_on(play, mech)
        place_area(play, mech, Area(name=LAUNCHED, item=self.name), cells)
        inflict(play, mech, Status("slowed", 1), mech)
        return structs.replace(firing, targets=())

    def _second_blast(self, play: Play, mech: Mech, first: frozenset[Cell]) -> frozenset[Cell]:
        grid, weapon = ground_of(play.world).grid, armed(mech, self.name)
        if pick(play, mech, f"{self.name}: how many Blasts?", ("one", "two")) == "one":
            return frozenset()
        clear_of_it = [c for c in seen_cells(play.world, mech, limit_of(weapon, weapon)) if grid.gap([c], first) > 1]
        at = pick_cell(play, mech, "Where does the second Blast land?", clear_of_it[::-1])
        return grid.within([at], 1) if at else frozenset()

    @on(RoundEnd)
    def fall(self, play: Play, mech: Mech, end: RoundEnd) -> None:
        world = play.world
        if self.due.turn_off(mech):
            if world.map:
                caught = standing_in(world, (c for area in areas_of(world, mech, self, DUE) for c in area.cells))
            else:
                caught = named_by_gm(play, mech, f"Who is under {mech.name}'s delayed missiles?", world.units)
            take_down(play, mech, self, DUE)
            self.sign(play, mech, "come down")
            if caught:
                play.then(attack, mech, self._delayed_shot(mech), tuple(unit.id for unit in caught))
        if self.launched.turn_off(mech):
            self.due.turn_on(play, mech)
            waiting = areas_of(world, mech, self, LAUNCHED)
            world.areas = tuple(structs.replace(a, name=DUE) if a in waiting else a for a in world.areas)

    def _delayed_shot(self, mech: Mech) -> Shot:
        """It falls from above, where nothing is cover."""
        weapon = armed(mech, self.name)
        damage = read_damage(weapon.damage.replace("2d6", "3d6", 1))
        return Shot(
            name=self.name, kind="ranged", weapon=True, modifiers=to_hit(mech, weapon.bonus), damage=damage,
            edges=(Modifier(weapon.accuracy, self.name),) * bool(weapon.accuracy), spread=True, area=True,
            cover="none", smart=weapon.smart, ap=weapon.ap, overkill=weapon.overkill,
            irreducible=weapon.tagged("irreducible"),
        )  # fmt: skip


class JavelinRockets(GearRule):
    """Marks three spaces within 15 until its next turn. The first to enter each, up to 10 high, takes 3 kinetic."""

    ids = ("ms_javelin_rockets",)
    aims: Mapping[str, Aim] = {"": Aim("cell", "range 15")}
    aloft = Switch("rockets aloft", 1, early=True)
    unmapped = Gauge("Javelin Rockets", 0, 3)

    @on(AfterUse)
    def launch(self, play: Play, mech: Mech, use: AfterUse) -> None:
        world, mark = play.world, Area(name=ROCKET, item=self.name, turns=1, early=True)
        if not (world.map and mech.at):
            self.aloft.turn_on(play, mech)
            self.unmapped.set(mech, 3)
            return
        cells = [cell for cell in seen_cells(world, mech, Limit(15, "Range 15"))[::-1] if is_free(world, cell)]
        for _ in range(3):
            if (
                at := use.cell
                if use.cell in cells
                else pick_cell(play, mech, "Which space does a rocket watch?", cells)
            ):
                place_area(play, mech, mark, [at])
                cells = [cell for cell in cells if world.map.grid.distance(cell, at) > 1]

    @on(AfterStep, AfterMove, to="any")
    def dive(self, play: Play, mech: Mech, move: AfterStep | AfterMove) -> None:
        unit = move.target
        if isinstance(move, AfterStep):
            own = cells_of(play.world, unit) if unit.altitude <= 10 else frozenset()
            met = [area for area in areas_of(play.world, mech, self) if own.intersection(area.cells)]
            end_areas(play, met.__contains__)
            for _ in met:
                befall(play, self, mech, [unit], "damage 3 kinetic")
        elif self.aloft.is_on(mech) and springs(play, mech, unit, self.unmapped):
            befall(play, self, mech, [unit], "damage 3 kinetic")


class Tlaloc(WrittenRule):
    """Until its next turn it is Immobilized, and each melee or ranged attack that misses may be rolled once more, at
    another target in reach, or in the same area, that the action has not hit."""

    ids = ("ms_tlaloc_class_nhp",)
    effects = ("on use: gain immobilized your turns 1 start",)
    usually = "always"
    covered, struck = Switch("in the area", 0), Switch("hit", 0)

    def _is_running(self, mech: Mech) -> bool:
        return is_marked(mech, mech, self, "immobilized")

    @on(AfterTargeting)
    def note_target(self, play: Play, mech: Mech, aim: AfterTargeting) -> None:
        if aim.shot.area and self._is_running(mech):
            self.covered.turn_on(play, aim.target)

    @on(BeforeDamageRoll)
    def note_hits(self, play: Play, mech: Mech, roll: BeforeDamageRoll) -> BeforeDamageRoll:
        for hit in roll.hits if self._is_running(mech) else ():
            self.struck.turn_on(play, hit.target)
        return roll

    @on(AfterAction)
    def forget(self, play: Play, mech: Mech, action: AfterAction) -> None:
        for unit in play.world.units if self._is_running(mech) else ():
            self.covered.turn_off(unit)
            self.struck.turn_off(unit)

    @on(AfterMiss)
    def retarget(self, play: Play, mech: Mech, miss: AfterMiss) -> None:
        shot, world = miss.shot, play.world
        if shot.kind == "tech" or shot.follow_up or not self._is_running(mech):
            return
        foes = [u for u in world.units if hostile(mech, u) and u is not miss.target and not self.struck.is_on(u)]
        foes = [u for u in foes if is_character(u) and is_revealed(world, u)]
        if shot.area:
            foes = [unit for unit in foes if self.covered.is_on(unit)]
        else:
            weapon = armed(mech, shot.name) if shot.weapon else None
            limit = limit_of(weapon, weapon) if weapon else ADJACENT
            foes = [u for u in foes if not (u.has("hidden") or unit_refusal(world, mech, u, limit))]
        if not (foes and agrees(play, mech, self, "roll again at another target", default=True)):
            return
        known = bool(world.map or shot.area)
        for unit in pick_one(play, mech, f"{self.name}: at whom, in reach?", foes * known, foes * (not known)):
            self.sign(play, mech, "retargets")
            extras = Extras(follow_up=True, secondary=shot.secondary, action=shot.action)
            if shot.weapon:
                play.then(fire, mech, shot.name, (unit.id,), extras)
            else:
                play.then(attack, mech, structs.replace(shot, follow_up=True, notes=()), (unit.id,))
