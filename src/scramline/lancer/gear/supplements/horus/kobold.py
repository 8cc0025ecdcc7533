"""The Kobold, which builds terrain and hides by it."""

from scramline.grid import Cell
from scramline.lancer.effects.playing import WrittenRule
from scramline.lancer.gear.auras import ask_gm, lay_zone, zones
from scramline.lancer.gear.core.horus import moving as m
from scramline.lancer.map.attacks.targeting import spot_refusal
from scramline.lancer.map.bodies import body_of, cells_of, is_wreck
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import Terrain
from scramline.lancer.map.placing import pick_cell
from scramline.lancer.model.equipment import Deployable, ItemAction
from scramline.lancer.model.sheet import Sheet
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.combat.areas import distance
from scramline.lancer.rules.items.marks import is_marked, put_mark, remove_mark
from scramline.lancer.triggers import kinds as k
from scramline.lancer.triggers.rules import GearRule, on

MOUND, POLYMER = Terrain(height=1), "wet polymer"


def by_terrain(world: LancerWorld, unit: Mech) -> bool:
    """On a map: whether it is next to a solid, a wreck or an object of Size 1 or more."""
    own = cells_of(world, unit)
    if not own:
        return False
    ground = ground_of(world)
    feet = body_of(ground, unit).z
    things = (u for u in world.units if u.present and (is_wreck(u) or (u.sheet.solid and not u.destroyed)))
    solid = any(ground[cell].height > feet for cell in m.cells_round(world, own, 1))
    return solid or any(u.sheet.size >= 1 and distance(world, unit, u) in (0, 1) for u in things)


def is_by_terrain(play: Play, unit: Mech) -> bool:
    if play.world.map:
        return by_terrain(play.world, unit)
    return ask_gm(play, unit, f"Is {unit.name} next to terrain of Size 1 or more?")


class MimicCarapace(GearRule):
    """Starting a turn next to terrain makes it Invisible, until it leaves that, attacks or takes damage."""

    traits = ("mimic_carapace",)

    @on(k.TurnStart)
    def blend(self, play: Play, mech: Mech, start: k.TurnStart) -> None:
        if not is_by_terrain(play, mech):
            remove_mark(play, mech, mech, self)
        elif not is_marked(mech, mech, self):
            put_mark(play, mech, mech, self, status="invisible")

    @on(k.AfterStep, k.AfterMove)
    def stray(self, play: Play, mech: Mech, move: k.After) -> None:
        if is_marked(mech, mech, self) and not is_by_terrain(play, mech):
            remove_mark(play, mech, mech, self)

    @on(k.AttackOver, k.AfterDamage)
    def show(self, play: Play, mech: Mech, event: k.After) -> None:
        remove_mark(play, mech, mech, self)


class MoundMaker(WrittenRule):
    """Its mounds are solids of the map, any number of them, and so are not deployed as units."""

    def fields(self, sheet: Sheet) -> tuple[Deployable, ...]:
        return self.item.deployables

    def heap(self, play: Play, mech: Mech, cells: list[Cell]) -> None:
        if (at := pick_cell(play, mech, "Where does the mound go?", cells)) or not play.world.map:
            lay_zone(play, mech, self, "slag mound", [at] if at else [], MOUND)


class SlagSpray(MoundMaker):
    """Once a round, a quick action raises a Size 1 solid with 10 HP, within 3."""

    traits = ("slag_spray",)
    actions = (ItemAction(name="Slag Spray", frequency="1/round"),)

    @on(k.AfterUse)
    def spray(self, play: Play, mech: Mech, use: k.AfterUse) -> None:
        cells = [cell for cell in m.free_round(play.world, mech, 3) if not spot_refusal(play.world, mech, cell, 3)]
        self.heap(play, mech, [use.cell] if use.cell and use.cell in cells else cells)


class SlagCannon(MoundMaker):
    """Hit or miss, it leaves a Size 1 solid with 10 HP next to a target that is on the ground."""

    ids = ("mw_slag_cannon",)

    @on(k.AfterAttack)
    def splash(self, play: Play, mech: Mech, attack: k.AfterAttack) -> None:
        if self.is_weapon_of(mech, attack.shot) and not attack.target.altitude:
            self.heap(play, mech, m.free_round(play.world, attack.target, 1))


class Terraform(GearRule):
    """Up to ten cubes within 5, stacked at most 5 high. They are soft cover, and turn solid as its next turn starts."""

    ids = ("mf_kobold.core",)
    by_hand = "a cube's HP: 10 while soft, when the map lets units through it, and 20 once hard, where the map gives 10"

    @on(k.AfterUse)
    def extrude(self, play: Play, mech: Mech, use: k.AfterUse) -> None:
        if play.world.map:
            self._add_cube(play, mech, 10)
        else:
            lay_zone(play, mech, self, POLYMER, (), Terrain(soft=True))

    def _add_cube(self, play: Play, mech: Mech, left: int) -> None:
        laid = [zone.cells[0] for zone in zones(play.world, mech, self, POLYMER)]
        cells = [cell for cell in m.free_round(play.world, mech, 5) if laid.count(cell) < 5]
        if left and (at := pick_cell(play, mech, f"Where does a cube go? {left} left", cells, optional=True)):
            lay_zone(play, mech, self, POLYMER, [at], Terrain(soft=True))
            play.then(self._add_cube, mech, left - 1)

    @on(k.TurnStart)
    def harden(self, play: Play, mech: Mech, start: k.TurnStart) -> None:
        cubes = zones(play.world, mech, self, POLYMER)
        play.world.areas = tuple(area for area in play.world.areas if area not in cubes)
        remove_mark(play, mech, mech, self, POLYMER)
        for cube in cubes:
            lay_zone(play, mech, self, "polymer", cube.cells, MOUND)
