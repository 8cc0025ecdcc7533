"""The gear of the Lancaster's licence."""

from collections.abc import Iterator, Mapping

from msgspec import structs

from scramline.game import Refusal
from scramline.grid import Cell
from scramline.lancer.effects.playing import WrittenRule, written
from scramline.lancer.gear.core.ipsn.shared import against_objects, do, flat_hit, may_be_near, mech_refusals, pick
from scramline.lancer.map.areas import throw_area
from scramline.lancer.map.bodies import body_of, hostile
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import Terrain
from scramline.lancer.map.movement.pushes import pull
from scramline.lancer.map.placing import supposing
from scramline.lancer.model.attack_dice import AttackRoll
from scramline.lancer.model.dice import D20
from scramline.lancer.model.equipment import ItemAction
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.areas import distance
from scramline.lancer.rules.checks import edges_of, save
from scramline.lancer.rules.conditions import clear, inflict
from scramline.lancer.rules.damage import gain_overshield
from scramline.lancer.rules.item_state import Switch
from scramline.lancer.rules.marks import is_marked, put_mark, remove_mark
from scramline.lancer.rules.reactor import clearable, reload
from scramline.lancer.rules.structure import wreck
from scramline.lancer.rules.weapons import brawl_shot
from scramline.lancer.triggers.kinds import (
    After,
    AfterDamage,
    AfterDeploy,
    AfterLentAction,
    AfterMove,
    AfterPush,
    AfterUse,
    BeforeAttackDamage,
    BeforeDamage,
    BeforeTerrainDamage,
    CellQuery,
    ImmunityQuery,
    TurnEnd,
)
from scramline.lancer.triggers.rules import Aim, GearRule, on

CABLE = 5


class PlasmaTorch(GearRule):
    """It deals 10 AP energy to objects and terrain."""

    ids = ("mw_cutter_mkii_plasma_torch",)

    @on(BeforeTerrainDamage)
    def cut_terrain(self, play: Play, mech: Mech, blow: BeforeTerrainDamage) -> BeforeTerrainDamage:
        return structs.replace(blow, hit=flat_hit(mech, "energy", 10)) if self.is_weapon_of(mech, blow.shot) else blow

    @on(BeforeAttackDamage, by="self")
    def cut(self, play: Play, mech: Mech, landing: BeforeDamage) -> BeforeDamage:
        is_torch = landing.shot and self.is_weapon_of(mech, landing.shot)
        return against_objects(landing, "energy", 10) if is_torch else landing


class CableWinch(GearRule):
    """It ties itself to an adjacent unit; an enemy that is not Stunned has a Hull save. One that moves more than 5
    from the other tows it, up to twice its own Size, and is Slowed. A melee hit on Evasion 10 cuts the cable."""

    ids = ("ms_cable_winch_system",)
    by_hand = "what the cables can do to objects and scenery, such as a climbing line"
    aside = True
    aims: Mapping[str, Aim] = {"": Aim("unit", "range 1")}
    lends = (ItemAction(name="Cut the Cable"),)

    def _tied(self, world: LancerWorld, mech: Mech) -> list[Mech]:
        return [unit for unit in world.units if is_marked(unit, mech, self)]

    def _other_end(self, world: LancerWorld, mech: Mech, unit: Mech) -> Mech | None:
        return (
            next(iter(self._tied(world, mech)), None) if unit is mech else mech if is_marked(unit, mech, self) else None
        )

    @on(AfterUse)
    def attach(self, play: Play, mech: Mech, use: AfterUse) -> None:
        unit = use.targets[0]
        if unit.stunned or not hostile(mech, unit) or not save(play, unit, "hull", mech):
            self._cut(play, mech)
            put_mark(play, unit, mech, self)
            self.sign(play, mech, f"is tied to {unit.name}")

    @on(CellQuery, to="any")
    def hold(self, mech: Mech, query: CellQuery) -> str | None:
        unit, world = query.target, query.world
        if not (world and (other := self._other_end(world, mech, unit))):
            return None
        netted = any(item.id == "ms_synthetic_muscle_netting" for item in unit.sheet.gear)
        if other.sheet.size <= unit.sheet.size * (4 if netted else 2):
            return None
        draft = supposing(world, unit, query.cell)
        too_far = (distance(draft, draft.by_id(unit.id), draft.by_id(other.id)) or 0) > CABLE
        return f"is tied to {other.name}, which is too heavy to tow" if too_far else None

    @on(AfterMove, AfterPush, to="any")
    def tow(self, play: Play, mech: Mech, move: After) -> None:
        unit = move.target
        if (isinstance(move, AfterPush) and move.pulled) or not (other := self._other_end(play.world, mech, unit)):
            return
        if (slack := (distance(play.world, unit, other) or 0) - CABLE) <= 0:
            return
        if isinstance(move, AfterPush):
            play.then(pull, unit, slack, None, self._cells(play, other))
        elif unit.sheet.size + other.sheet.size > 6:
            self._cut(play, mech)
        else:
            inflict(play, unit, Status("slowed", 0), unit)
            play.then(pull, other, slack, None, self._cells(play, unit))

    def _cells(self, play: Play, unit: Mech) -> tuple[Cell, ...]:
        return body_of(ground_of(play.world), unit).cells if play.world.map else ()

    def is_lent(self, world: LancerWorld, owner: Mech, unit: Mech, action: str) -> bool:
        tied = self._tied(world, owner)
        return bool(tied) and any(may_be_near(world, unit, end) for end in (owner, *tied))

    @on(AfterLentAction)
    def hack(self, play: Play, mech: Mech, action: AfterLentAction) -> None:
        unit = action.target
        roll = AttackRoll(
            title="Attack on the cable", purpose="attack roll", deed="hacks at the cable", defense=10, can_crit=False,
            dice=D20(edges_of(play, unit, "attack", "melee")), modifiers=brawl_shot(unit, "Ram").modifiers,
        )  # fmt: skip
        if play.roll(unit, roll):
            self._cut(play, mech)

    def _cut(self, play: Play, mech: Mech) -> None:
        for unit in self._tied(play.world, mech):
            remove_mark(play, unit, mech, self)
            self.sign(play, mech, f"comes off {unit.name}")


written(
    "A drone that is primed when the turn ends. An adjacent ally can then `take` a quick action to use it up: that "
    "clears 1d6 heat and a condition, and reloads a weapon.",
    ids=("ms_restock_drone",),
    deployed={"Restock Drone": {"range": 1}},
)


class Primed(GearRule):
    """What is deployed, and is ready once that turn is over."""

    priming = Switch("priming")

    @on(AfterDeploy, to="self")
    def wait(self, play: Play, part: Mech, deployed: AfterDeploy) -> None:
        if play.world.active is not None:
            self.priming.turn_on(play, part)

    @on(TurnEnd, to="any")
    def prime(self, play: Play, part: Mech, end: TurnEnd) -> None:
        self.priming.turn_off(part)


class RestockDrone(Primed):
    """An adjacent ally can use it up, to clear 1d6 heat and a condition and to reload a weapon."""

    ids = ("ms_restock_drone/Restock Drone",)
    lends = (ItemAction(name="Restock"),)

    def is_lent(self, world: LancerWorld, owner: Mech, unit: Mech, action: str) -> bool:
        ready = owner.present and not (owner.destroyed or self.priming.is_on(owner))
        return ready and unit is not owner and not hostile(owner, unit) and may_be_near(world, owner, unit)

    @on(AfterLentAction)
    def restock(self, play: Play, drone: Mech, action: AfterLentAction) -> None:
        unit = action.target
        do(play, self, unit, "cool 1d6", unit)
        if conditions := [name for name in clearable(unit) if name != "burn"]:
            clear(play, unit, pick(play, unit, "Clear which condition?", conditions))
        if unit.unloaded:
            play.then(reload, unit, pick(play, unit, "Reload which weapon?", unit.unloaded))
        wreck(play, drone, by_damage=False)


class Whitewash(WrittenRule):
    """Within 5, it clears a unit's burn and leaves it Slowed until its next turn ends; an enemy has an Agility save. On
    the ground it puts out fires in a Blast 1, which becomes difficult terrain."""

    ids = ("ms_whitewash_sealant_spray",)
    signs = "sprays its sealant"
    actions = (ItemAction(name="Spray the Ground"),)
    effects = (
        'on use "Whitewash Sealant Spray" at unit within 5 if target hostile: '
        "target save agility gain slowed turns 1 clear burn",
        'on use "Whitewash Sealant Spray" if target allied: target clear burn; target gain slowed turns 1',
    )
    aims: Mapping[str, Aim] = {"Spray the Ground": Aim("cell", "range 5")}

    @on(AfterUse)
    def douse(self, play: Play, mech: Mech, use: AfterUse) -> None:
        if use.action != "Spray the Ground":
            return
        world = play.world
        throw_area(play, mech, Area(name="sealant", terrain=Terrain(difficult=True)), 5, 1, use.cell)
        if world.map and mech.at:
            wet = set(world.areas[-1].cells)
            dry = (
                structs.replace(area, cells=tuple(sorted(set(area.cells) - wet)))
                if area.terrain.dangerous == "burn"
                else area
                for area in world.areas
            )
            world.areas = tuple(area for area in dry if area.cells)
            if fires := [cell for cell in wet if world.map[cell].dangerous == "burn"]:
                world.map = world.map.painted(
                    {cell: structs.replace(world.map[cell], dangerous=None) for cell in fires}
                )


class Aceso(GearRule):
    """An allied mech within 5 gains Grit + 4 Overshield, and cannot be Impaired or Jammed while that lasts."""

    ids = ("ms_aceso_stabilizer",)
    aims: Mapping[str, Aim] = {"": Aim("ally", "range 5")}

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        return mech_refusals(use)

    @on(AfterUse)
    def attach(self, play: Play, mech: Mech, use: AfterUse) -> None:
        ally, amount = use.targets[0], mech.sheet.grit + 4
        if amount >= ally.overshield:
            put_mark(play, ally, mech, self)
            clear(play, ally, "impaired")
            clear(play, ally, "jammed")
        gain_overshield(play, ally, amount, mech)

    @on(ImmunityQuery, to="ally")
    def steady(self, mech: Mech, query: ImmunityQuery) -> bool:
        ally = query.target
        return query.to in ("impaired", "jammed") and is_marked(ally, mech, self) and ally.overshield > 0

    @on(AfterDamage, to="ally")
    def wear_out(self, play: Play, mech: Mech, damage: AfterDamage) -> None:
        if is_marked(damage.target, mech, self) and not damage.target.overshield:
            remove_mark(play, damage.target, mech, self)
