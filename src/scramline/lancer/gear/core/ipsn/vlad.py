"""The Vlad, and the gear of its licence."""

from collections.abc import Mapping
from fractions import Fraction
from math import comb

from msgspec import structs

from scramline.chance import Faces, Pool, Roll, Sum, Ways, Working, ways_of
from scramline.grid.shapes import line
from scramline.lancer.effects.playing import written
from scramline.lancer.gear.auras import ask_gm
from scramline.lancer.gear.core.ipsn.shared import Holding, do, is_object, marked_by, standing_in, table_names
from scramline.lancer.gear.core.ipsn.support import Primed
from scramline.lancer.map.areas import throw_area
from scramline.lancer.map.bodies import body_of
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import Terrain
from scramline.lancer.model.attack_dice import NEGLIGIBLE
from scramline.lancer.model.equipment import ItemAction
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.areas import distance, is_within
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.conditions import inflict
from scramline.lancer.rules.heat import take_heat
from scramline.lancer.rules.item_state import Switch
from scramline.lancer.rules.marks import FOR_THE_FIGHT, is_marked, put_mark, remove_mark
from scramline.lancer.triggers.dispatch import consult
from scramline.lancer.triggers.kinds import (
    After,
    AfterLentAction,
    AfterMove,
    AfterStatus,
    AfterStatusEnd,
    AfterStep,
    AfterUse,
    AfterWreck,
    Before,
    BeforeAttackRoll,
    BeforeDamage,
    BeforeFiring,
    BeforeOverkill,
    ExemptionQuery,
    InArea,
    RoundStart,
    TurnEnd,
)
from scramline.lancer.triggers.rules import Aim, GearRule, on


class Dismemberment(GearRule):
    """Whoever it leaves Immobilized is Shredded for as long."""

    traits = ("dismemberment",)

    @on(AfterStatus, by="any")
    def shred(self, play: Play, mech: Mech, gained: AfterStatus) -> None:
        unit, status, source = gained.target, gained.status, gained.source
        if status.name != "immobilized" or unit is mech or not (source and mech.id in (source.id, source.part_of)):
            return
        self.sign(play, mech, "tears at its armor")
        if status.turns is None:
            put_mark(play, unit, mech, self, status="shredded")
        else:
            inflict(play, unit, structs.replace(status, name="shredded"), mech)

    @on(AfterStatusEnd, to="any")
    def relent(self, play: Play, mech: Mech, ended: AfterStatusEnd) -> None:
        if ended.name == "immobilized":
            remove_mark(play, ended.target, mech, self)


written(
    "An attacker within 3 first takes 1 AP kinetic, or 3 while the core power runs.",
    "on being targeted if not core active and attacker within 3: attacker damage 1 kinetic ap",
    "on being targeted if core active and attacker within 3: attacker damage 3 kinetic ap",
    ids=("mf_vlad.shrike_armor",),
    signs="pricks the attacker",
)


class TormentorSpines(GearRule):
    """Damage from units within 3 is halved, and Shrike Armor deals 3."""

    ids = ("mf_vlad.core",)

    @on(BeforeDamage)
    def resist(self, play: Play, mech: Mech, landing: BeforeDamage) -> BeforeDamage:
        source = landing.source
        if mech.core_active and source and (source is mech or is_within(play, mech, source, 3)):
            return structs.replace(landing, hit=structs.replace(landing.hit, damage_resisted_by=self.name))
        return landing


class ImpactLance(GearRule):
    """It also attacks all who stand between it and its target, for 1 heat each."""

    ids = ("mw_impact_lance",)

    @on(BeforeFiring)
    def skewer(self, play: Play, mech: Mech, shooting: BeforeFiring) -> BeforeFiring:
        if not (self.is_weapon_of(mech, shooting.shot) and shooting.targets):
            return shooting
        between = self._between(play, mech, play.world.by_id(shooting.targets[0]))
        if not (more := tuple(unit.id for unit in between if unit.id not in shooting.targets and not is_object(unit))):
            return shooting
        self.sign(play, mech, f"runs through {len(more)} more")
        play.then(take_heat, mech, len(more), True)
        shot = structs.replace(shooting.shot, spread=True, area=True)
        return structs.replace(shooting, shot=shot, targets=shooting.targets + more)

    def _between(self, play: Play, mech: Mech, target: Mech) -> list[Mech]:
        world = play.world
        if distance(world, mech, target) in (0, 1):
            return []
        if not (world.map and mech.at and target.at):
            return table_names(play, mech, f"Who stands between {mech.name} and {target.name}?", target)
        ground = ground_of(world)
        pairs = ((one, other) for one in body_of(ground, mech).cells for other in body_of(ground, target).cells)
        start, end = min(pairs, key=lambda pair: ground.grid.distance(*pair))
        return standing_in(play, mech, line(ground.grid, start, end))


written(
    "A hit forces a Hull save against Immobilized, until the target's next turn ends.",
    "on hit: target save hull gain immobilized turns 1",
    ids=("mw_impaler_nailgun",),
)


class DrillDice(Pool[tuple[int, int]], frozen=True):
    """So many d6s, of which each 1 is rerolled and adds another. Scored as their total and the 1s."""

    count: int

    def dice(self) -> tuple[int, ...]:
        return (6,) * self.count

    def rerolls(self, faces: Faces) -> tuple[int, ...]:
        return (6,) * (self.count + 2 * faces.count(1) - len(faces))

    def score(self, faces: Faces) -> tuple[int, int]:
        return sum(faces) - faces.count(1), faces.count(1)

    def ways(self) -> Ways[tuple[int, int]]:
        """The chain has no limit, so negligible lengths are cut off."""
        count, left = self.count, Fraction(1)
        orders: list[int] = []  # for each number of 1s: the orders in which they can fall among the other dice
        while left >= NEGLIGIBLE:
            ones = len(orders)
            orders.append(count * comb(count + 2 * ones, ones) // (count + 2 * ones))
            left -= Fraction(orders[-1] * 5 ** (count + ones), 6 ** (count + 2 * ones))
        found = {
            (total + count + ones, ones): ways * order * 36 ** (len(orders) - ones)
            for ones, order in enumerate(orders)
            for total, ways in ways_of(Sum(count + ones, 5)).to.items()
        }
        return Ways(found, 6 ** (count + 2 * len(orders)))


class DrillRoll(Roll[tuple[int, int]], frozen=True, kw_only=True):
    dice: DrillDice

    @property
    def pool(self) -> Pool[tuple[int, int]]:
        return self.dice

    def reading(self, score: tuple[int, int]) -> tuple[int, int]:
        return score

    def working(self, score: tuple[int, int]) -> Working:
        return Working((), score[0])


class CombatDrill(GearRule):
    """Against a Prone, Immobilized or Stunned target, each 1 that Overkill rerolls adds 1d6, whose 1s do the same. A
    critical hit does not double those dice."""

    ids = ("mw_combat_drill",)

    @on(BeforeOverkill)
    def bore(self, play: Play, mech: Mech, overkill: BeforeOverkill) -> BeforeOverkill:
        target = overkill.target
        if not (self.is_weapon_of(mech, overkill.shot) and (target.stunned or target.has("prone", "immobilized"))):
            return overkill
        bonus, ones = play.roll(mech, DrillRoll(title=self.name, purpose="bonus damage", dice=DrillDice(overkill.ones)))
        return structs.replace(overkill, bonus=overkill.bonus + bonus, ones=overkill.ones + ones)


written(
    "A snare that arms when the turn ends. The first to cross it makes a Hull save, or takes 1d6 AP kinetic and is "
    "Immobilized until the snare is destroyed. Until then it cannot be attacked.",
    ids=("ms_webjaw_snare",),
    deployed={"Webjaw Snare": {"kind": "flat"}},
)


class WebjawSnare(Primed, Holding):
    """It holds the first unit to cross it and fail a Hull save, until it is destroyed."""

    ids = ("ms_webjaw_snare/Webjaw Snare",)
    sprung = Switch("sprung")

    @on(AfterStep, AfterMove, to="any")
    def spring(self, play: Play, snare: Mech, move: After) -> None:
        unit, world = move.target, play.world
        if self.sprung.is_on(snare) or self.priming.is_on(snare) or isinstance(move, AfterStep) != bool(world.map):
            return
        if consult(play, ExemptionQuery(unit, to="proximity")):
            return
        if (
            distance(world, snare, unit) == 0
            if world.map
            else ask_gm(play, unit, f"Does {unit.name} cross {snare.name}?")
        ):
            self.sprung.turn_on(play, snare)
            self.sign(play, snare, "snaps shut")
            if not save(play, unit, "hull", snare, ("immobilized",)):
                do(play, self, snare, "damage 1d6 kinetic ap", unit)
                play.then(put_mark, unit, snare, self, FOR_THE_FIGHT, "", "immobilized")

    @on(BeforeAttackRoll, BeforeDamage, to="self")
    def lie_low(self, play: Play, snare: Mech, harm: Before) -> Before:
        return harm if self.sprung.is_on(snare) else harm.avert()

    @on(AfterWreck)
    def let_go(self, play: Play, snare: Mech, wrecked: AfterWreck) -> None:
        for unit in marked_by(play, snare, self):
            remove_mark(play, unit, snare, self)


class CaltropLauncher(GearRule):
    """A Blast 1 within 5 becomes difficult terrain. A mech takes 1d3 AP explosive as it first enters that in a round,
    and when it ends its turn there."""

    ids = ("ms_caltrop_launcher",)
    aims: Mapping[str, Aim] = {"": Aim("cell", "range 5")}
    strewn = Switch("strewn")

    @on(AfterUse)
    def strew(self, play: Play, mech: Mech, use: AfterUse) -> None:
        self.strewn.turn_on(play, mech)
        throw_area(play, mech, Area(name="caltrops", item=self.name, terrain=Terrain(difficult=True)), 5, 1, use.cell)

    @on(InArea)
    def prick(self, play: Play, mech: Mech, found: InArea) -> None:
        unit = found.target
        if found.when == "starts" or unit.altitude or unit.sheet.kind in ("pilot", "drone"):
            return
        if found.when == "enters":
            if is_marked(unit, mech, self):
                return
            put_mark(play, unit, mech, self)
        self.sign(play, mech, f"pricks {unit.name}")
        do(play, self, mech, "damage 1d3 explosive ap", unit)

    @on(RoundStart)
    def forget(self, play: Play, mech: Mech, start: RoundStart) -> None:
        for unit in marked_by(play, mech, self):
            remove_mark(play, unit, mech, self)

    @on(AfterMove, TurnEnd, to="any")
    def ask(self, play: Play, mech: Mech, moment: After) -> None:
        unit, moved = moment.target, isinstance(moment, AfterMove)
        question = f"Has {unit.name} entered the caltrops?" if moved else f"Is {unit.name} in the caltrops?"
        if not play.world.map and self.strewn.is_on(mech) and ask_gm(play, unit, question):
            self.prick(play, mech, InArea(unit, mech, when="enters" if moved else "ends"))


class ChargedStake(Holding):
    """An adjacent unit makes a Hull save, or is impaled: Immobilized, with 1d6 AP energy now and as each of its turns
    ends. It can `take` a full action to save again. One unit is impaled at a time."""

    ids = ("ms_charged_stake",)
    aims: Mapping[str, Aim] = {"": Aim("unit", "range 1")}
    lends = (ItemAction(name="Pull Out the Stake", activation="full"),)

    @on(AfterUse)
    def impale(self, play: Play, mech: Mech, use: AfterUse) -> None:
        if not save(play, target := use.targets[0], "hull", mech, ("immobilized",)):
            for unit in marked_by(play, mech, self):
                remove_mark(play, unit, mech, self)
            do(play, self, mech, "damage 1d6 energy ap", target)
            play.then(put_mark, target, mech, self, FOR_THE_FIGHT, "", "immobilized")

    @on(TurnEnd, to="any")
    def shock(self, play: Play, mech: Mech, end: TurnEnd) -> None:
        if is_marked(end.target, mech, self):
            self.sign(play, mech, f"shocks {end.target.name}")
            do(play, self, mech, "damage 1d6 energy ap", end.target)

    def is_lent(self, world: LancerWorld, owner: Mech, unit: Mech, action: str) -> bool:
        return is_marked(unit, owner, self)

    @on(AfterLentAction)
    def pull_out(self, play: Play, mech: Mech, action: AfterLentAction) -> None:
        if save(play, action.target, "hull", mech, ("immobilized",)):
            remove_mark(play, action.target, mech, self)
