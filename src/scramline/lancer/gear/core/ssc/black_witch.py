"""The Black Witch, and its licence's gear other than its fields."""

from collections.abc import Mapping

from msgspec import structs

from scramline.grid import Cell
from scramline.grid.shapes import line
from scramline.lancer.effects.playing import written
from scramline.lancer.gear.core.ssc.aids import can_react, cells_of, deals, has_collided, is_beside, is_unseen, reacts
from scramline.lancer.gear.core.ssc.fields import Wall, aimed_cell, take_down
from scramline.lancer.map.areas import place_area
from scramline.lancer.map.attacks.targeting import Limit
from scramline.lancer.map.bodies import hostile
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import Body
from scramline.lancer.map.movement.pushes import slide
from scramline.lancer.map.placing import pick_cell
from scramline.lancer.model.attack_dice import AttackResult
from scramline.lancer.model.dice import Die
from scramline.lancer.model.equipment import Counter
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.conditions import inflict
from scramline.lancer.rules.counters import find_counter, set_counter
from scramline.lancer.rules.item_state import Switch
from scramline.lancer.triggers.kinds import AfterPush, AfterUse, BeforeAttackResult, BeforeAttackRoll
from scramline.lancer.triggers.rules import Aim, GearRule, on

PARRY = Die(title="Mag Parry", deed="tries to parry", needs=5, verdicts=("it fails", "the attack misses"))


class MagParry(GearRule):
    """Once a round, as a reaction: on a d6 of 5 or 6, a kinetic hit on it or an adjacent ally misses.
    It is not offered for an Invisible target."""

    ids = ("mf_black_witch.mag_parry",)
    automatic = ("Mag Parry",)
    usually = "ask"
    order = 1

    @on(BeforeAttackResult, by="enemy")
    def parry(self, play: Play, mech: Mech, roll: BeforeAttackResult) -> BeforeAttackResult:
        target = roll.target
        if not (roll.result and deals(roll.shot, "kinetic")) or is_unseen(roll.shot, target):
            return roll
        ready = can_react(play, mech, self.name) and is_beside(play, mech, target)
        if ready and reacts(play, mech, self, f"try to parry the hit on {target.name}") and play.roll(mech, PARRY):
            return structs.replace(roll, result=AttackResult.MISS)
        return roll


written(
    "Hit or miss, each unit in the Line makes a Hull save or is pulled 1d3+1 spaces toward it.",
    "on attack: target save hull pull 1d3+1",
    ids=("mw_magnetic_cannon",),
)


class FerrousLash(GearRule):
    """Drags a unit within 8 by 5 spaces, any way. An enemy saves with Agility, and falls Prone if it collides."""

    ids = ("ms_ferrous_lash",)
    aims: Mapping[str, Aim] = {"": Aim("unit", "range 8")}
    lashed = Switch("lashed", 0)

    @on(AfterUse)
    def lash(self, play: Play, mech: Mech, use: AfterUse) -> None:
        for unit in use.targets:
            if hostile(mech, unit):
                if save(play, unit, "agility", mech, ("knockback",)):
                    continue
                self.lashed.turn_on(play, unit)
            play.then(slide, unit, 5, mech, mech, False, hostile(mech, unit))
            play.then(self._let_go, unit)

    def _let_go(self, play: Play, unit: Mech) -> None:
        self.lashed.turn_off(unit)

    @on(AfterPush, by="self")
    def topple(self, play: Play, mech: Mech, shove: AfterPush) -> None:
        if self.lashed.turn_off(shove.target) and has_collided(play, shove):
            inflict(play, shove.target, Status("prone"), mech)


class BlackIce(GearRule):
    """Tech attacks on it or an adjacent ally take +1 Difficulty, then +2, then +3, and then +1 again."""

    ids = ("ms_black_ice_module",)
    counters = (Counter(name="Black ICE Module", start=1, min=1, max=3, resets="fight"),)

    @on(BeforeAttackRoll, to="any")
    def hinder(self, play: Play, mech: Mech, roll: BeforeAttackRoll) -> BeforeAttackRoll:
        if roll.shot.kind != "tech" or not is_beside(play, mech, roll.target):
            return roll
        name, level = find_counter(mech, "Black ICE Module")
        set_counter(play, mech, name, level % 3 + 1)
        return roll.with_edge(-level, self.name)


class MagneticShield(Wall):
    """A wall 4 long and 4 high that only pilots on foot can cross. Shots through it meet soft cover, and their
    kinetic and explosive damage is halved. Aim at one of its ends."""

    ids = ("ms_magnetic_shield",)
    aims: Mapping[str, Aim] = {"": Aim("cell", "range 4")}
    cover, resists = "soft", ("kinetic", "explosive")

    @on(AfterUse)
    def project(self, play: Play, mech: Mech, use: AfterUse) -> None:
        take_down(play, mech, self)
        cells: tuple[Cell, ...] = ()
        if start := aimed_cell(play, mech, self, use, Limit(1, "its reach of 1")):
            walls = self._walls(play.world, mech, start)
            cells = walls[pick_cell(play, mech, f"Where does the {self.name} end?", list(walls)) or start]
        self.up.turn_on(play, mech)
        place_area(play, mech, Area(name=self.name, item=self.name, bars="mechs", high=4), cells)

    def _walls(self, world: LancerWorld, mech: Mech, start: Cell) -> dict[Cell, tuple[Cell, ...]]:
        """By their far ends, those that come next to it and leave its own space clear."""
        grid, own = ground_of(world).grid, cells_of(world, mech)
        walls = {end: (start, *line(grid, start, end)) for end in sorted(grid.ring([start], 3))}
        return {end: cells for end, cells in walls.items() if grid.gap(cells, own) == 1} or {start: ()}

    def screens(self, world: LancerWorld, areas: list[Area], origin: Body, target: Body) -> bool:
        crossed = set(line(ground_of(world).grid, origin.cells[0], target.cells[0]))
        return min(origin.z, target.z) < 4 and any(crossed.intersection(area.cells) for area in areas)
