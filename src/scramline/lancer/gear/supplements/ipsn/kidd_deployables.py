"""What the Kidd's licence deploys."""

from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec import structs

from scramline.lancer.effects.playing import written
from scramline.lancer.gear.auras import ask_gm
from scramline.lancer.gear.core.ipsn.riding import Carrier
from scramline.lancer.gear.core.ipsn.shared import is_object
from scramline.lancer.gear.doing import do
from scramline.lancer.map.areas import end_areas, place_area
from scramline.lancer.map.bodies import RIDING, body_of, hostile
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import Terrain
from scramline.lancer.model.equipment import Counter, ItemAction
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.areas import caught_in, distance, is_within, standing_around
from scramline.lancer.rules.counters import find_counter, set_counter
from scramline.lancer.rules.damage import clear_burn
from scramline.lancer.rules.item_state import Switch, is_spent, mark_spent
from scramline.lancer.rules.marks import is_marked, put_mark
from scramline.lancer.rules.structure import wreck
from scramline.lancer.triggers.kinds import (
    After,
    AfterAction,
    AfterDeploy,
    AfterLentAction,
    AfterMove,
    AfterStep,
    AfterWreck,
    BeforeDamage,
    BeforeHeat,
    BeforePush,
    CellQuery,
    CoverQuery,
    ImmunityQuery,
    RefusalQuery,
    TurnStart,
)
from scramline.lancer.triggers.rules import GearRule, on

FORGE = "ms_forge_2_subaltern_squad"
PROJECTS = ("Emplacement", "Snare Foam", "Damping Station", "Armor Pack")
FINISHING = 10  # the HP that a project gains

written(
    "A flat plate within 5. A drone or object of Size 1 or less that stands on it halves all damage.",
    ids=("ms_omnibus_plate",),
    by_hand="the wider Burst, Blast and adjacency of what stands on it",
    deployed={"Omnibus Plate": {"kind": "flat", "range": 5}},
)


class OmnibusPlate(GearRule):
    """A drone or object of Size 1 or less that stands on it halves all damage."""

    ids = ("ms_omnibus_plate/Omnibus Plate",)

    @on(BeforeDamage, to="any")
    def shield(self, play: Play, plate: Mech, landing: BeforeDamage) -> BeforeDamage:
        unit = landing.target
        if unit is plate or unit.sheet.kind != "drone" or unit.sheet.size > 1:
            return landing
        apart = distance(play.world, plate, unit)
        if apart == 0 or (apart is None and ask_gm(play, unit, f"Is {unit.name} on {plate.name}?")):
            return structs.replace(landing, hit=structs.replace(landing.hit, damage_resisted_by=self.name))
        return landing

    @on(BeforePush)
    def stay(self, play: Play, plate: Mech, force: BeforePush) -> BeforePush:
        return force.avert()


class Subalterns(GearRule):
    """Once a round it starts a project within 5, which is finished with 10 more HP as its next turn starts. An
    Overcharge can start a second."""

    ids = (FORGE,)
    by_hand = "that a second project in a round lies beside the first, and standing on an Emplacement's roof"
    aside = True
    deployed: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        name: {"range": 5, "max_hp": 5 + FINISHING, "evasion": 5} for name in PROJECTS
    }

    @on(AfterAction)
    def start(self, play: Play, mech: Mech, done: AfterAction) -> None:
        if done.action in PROJECTS:
            mark_spent(play, mech, self.name, "round")

    @on(RefusalQuery)
    def refuse(self, mech: Mech, query: RefusalQuery) -> str | None:
        if query.action not in PROJECTS or not is_spent(mech, self.name, "round") or not query.world:
            return None
        left = query.world.actions
        return None if left.granted and "Overcharge" in left.taken else "has started a project in this round already"


class Project(GearRule):
    """It cannot be moved, and works from the start of its maker's next turn."""

    finished = Switch("finished")

    def finish(self, play: Play, project: Mech) -> None:
        pass

    @on(AfterDeploy, to="self")
    def begin(self, play: Play, project: Mech, deployed: AfterDeploy) -> None:
        project.hp = project.sheet.max_hp - FINISHING

    @on(TurnStart, to="ally")
    def complete(self, play: Play, project: Mech, start: TurnStart) -> None:
        if start.target.id == project.part_of and not self.finished.is_on(project):
            self.finished.turn_on(play, project)
            project.hp += FINISHING
            self.sign(play, project, "is finished")
            self.finish(play, project)

    @on(BeforePush)
    def stay(self, play: Play, project: Mech, force: BeforePush) -> BeforePush:
        return force.avert()

    @on(AfterWreck)
    def collapse(self, play: Play, project: Mech, wrecked: AfterWreck) -> None:
        end_areas(play, lambda area: area.owner == project.id)

    def reaches(self, play: Play, project: Mech, unit: Mech) -> bool:
        return self.finished.is_on(project) and unit is not project and is_within(play, project, unit, 1)


class Emplacement(Project, Carrier):
    """A tower 3 high. Units beside it, up to Size 1 in all, can `take` a quick action to enter or leave it, and have
    hard cover inside."""

    ids = (f"{FORGE}/Emplacement",)
    lends = (ItemAction(name="Enter the Emplacement"), ItemAction(name="Leave the Emplacement"))

    def finish(self, play: Play, project: Mech) -> None:
        if project.at:
            place_area(play, project, Area(name="tower", terrain=Terrain(height=2, ground=True)), [project.at])

    def is_lent(self, world: LancerWorld, owner: Mech, unit: Mech, action: str) -> bool:
        if action.startswith("Leave"):
            return is_marked(unit, owner, self, RIDING)
        if not (self.finished.is_on(owner) and owner.present):
            return False
        if not (world.map and owner.at and unit.at):
            return self.has_room(world, owner, unit, 1)
        beside = world.map.grid.gap([owner.at], body_of(ground_of(world), unit).cells) <= 1
        return beside and self.has_room(world, owner, unit, 1, reach=3)

    @on(AfterLentAction)
    def climb_on(self, play: Play, carrier: Mech, action: AfterLentAction) -> None:
        unit = action.target
        if action.action.startswith("Enter"):
            super().climb_on(play, carrier, action)
            return
        self.set_down(play, carrier, unit)

    @on(CellQuery, to="any")
    def confine(self, tower: Mech, query: CellQuery) -> str | None:
        return "must leave the Emplacement first" if is_marked(query.target, tower, self, RIDING) else None

    @on(CoverQuery, to="any")
    def cover(self, tower: Mech, query: CoverQuery) -> str | None:
        return "hard" if is_marked(query.target, tower, self, RIDING) else None

    @on(AfterWreck)
    def spill(self, play: Play, tower: Mech, wrecked: AfterWreck) -> None:
        for unit in self.riders(play.world, tower):
            self.set_down(play, tower, unit)


class SnareFoam(Project):
    """Once it is finished, a Burst 2 around it is difficult terrain."""

    ids = (f"{FORGE}/Snare Foam",)

    def finish(self, play: Play, project: Mech) -> None:
        place_area(play, project, Area(name="foam", terrain=Terrain(difficult=True), around=2))


class DampingStation(Project):
    """Once it is finished, allies beside it clear their burn, and take none."""

    ids = (f"{FORGE}/Damping Station",)

    def finish(self, play: Play, project: Mech) -> None:
        for unit in standing_around(play, project):
            if not hostile(project, unit):
                self._douse(play, project, unit)

    def _douse(self, play: Play, project: Mech, unit: Mech) -> None:
        if unit.burn and self.reaches(play, project, unit):
            clear_burn(play, unit)

    @on(AfterStep, AfterMove, to="ally")
    def douse(self, play: Play, project: Mech, move: After) -> None:
        self._douse(play, project, move.target)

    @on(ImmunityQuery, to="ally")
    def damp(self, project: Mech, query: ImmunityQuery) -> bool:
        return query.to == "burn" and query.play is not None and self.reaches(query.play, project, query.target)


class ArmorPack(Project):
    """Once it is finished, the next ally to move beside it uses it up, for +1 armor in this fight."""

    ids = (f"{FORGE}/Armor Pack",)

    @on(AfterStep, AfterMove, to="ally")
    def latch(self, play: Play, pack: Mech, move: After) -> None:
        if not (pack.destroyed or is_object(move.target)) and self.reaches(play, pack, move.target):
            count = sum(mark.item == self.name for mark in move.target.marks)
            put_mark(play, move.target, pack, self, name=f"Armor +1 ({count + 1})", figure=("armor", 1))
            self.sign(play, pack, f"gives {move.target.name} +1 armor")
            wreck(play, pack, by_damage=False)


written(
    "A pylon that takes all heat in the place of those within 2. At 6 it explodes: they take 1d6+3 AP energy, which an "
    "Agility save halves.",
    ids=("ms_smokestack_heatsink",),
)


class Smokestack(GearRule):
    """It takes all heat in the place of those within 2, and explodes at 6."""

    ids = ("ms_smokestack_heatsink/SMOKESTACK Heat Sink",)
    counters = (Counter(name="Heat absorbed", max=6),)

    @on(BeforeHeat, to="any")
    def absorb(self, play: Play, pylon: Mech, heat: BeforeHeat) -> BeforeHeat:
        if heat.target is pylon or is_object(heat.target) or not is_within(play, pylon, heat.target, 2):
            return heat
        before = find_counter(pylon, "Heat absorbed")[1]
        self.sign(play, pylon, f"absorbs {heat.amount} heat from {heat.target.name}")
        set_counter(play, pylon, "Heat absorbed", before + heat.amount)
        if before < 6 <= before + heat.amount:
            play.then(self._explode, pylon)
        return heat.avert()

    def _explode(self, play: Play, pylon: Mech) -> None:
        caught = caught_in(play, pylon, 2, "the heat sink's explosion")
        self.sign(play, pylon, "explodes")
        wreck(play, pylon, by_damage=False)
        do(play, self, pylon, "save agility damage 1d6+3 energy ap half", *(u for u in caught if not is_object(u)))
        do(play, self, pylon, "damage 1d6+3 energy ap", *filter(is_object, caught))
