"""Systems that cool a reactor, or save a mech from a damage table."""

from msgspec import structs

from scramline.game import Choice, fold
from scramline.lancer.model.dice import Die, Row
from scramline.lancer.model.equipment import Gear, Weapon
from scramline.lancer.model.shots import Hit
from scramline.lancer.model.state import Mech, Play, tallied
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.areas import caught_in
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.conditions import gain
from scramline.lancer.rules.damage import deal_damage
from scramline.lancer.rules.harm import take_hit
from scramline.lancer.rules.heat import OVERHEATING_CHECK, cool
from scramline.lancer.rules.item_state import Switch, is_spent, mark_spent
from scramline.lancer.rules.reactor import clearable, stabilize
from scramline.lancer.triggers.kinds import (
    After,
    AfterCooling,
    AfterDamage,
    AfterHeatCap,
    AfterMove,
    AfterStressLoss,
    AfterTableResult,
    AfterUse,
    BeforeStructureLoss,
    BeforeTableResult,
    BeforeWeaponLoss,
    ExemptionQuery,
    ResistanceQuery,
    TurnEnd,
    TurnStart,
)
from scramline.lancer.triggers.rules import GearRule, agrees, on


class ReactorStabilizer(GearRule):
    """Offers to reroll an overheating check that is no Emergency Shunt. A script rerolls when a 1 came up."""

    ids = ("ms_reactor_stabilizer",)
    order = 1

    @on(BeforeTableResult)
    def offer(self, play: Play, mech: Mech, result: BeforeTableResult) -> BeforeTableResult:
        check, row = result.check, result.row
        if check.title != OVERHEATING_CHECK or row == Row.FIVE_OR_SIX:
            return result
        if not agrees(play, mech, self, f"reroll the {check.rows[row]}, for better or worse", default=row <= Row.ONE):
            return result
        self.sign(play, mech, "rerolls the check")
        return structs.replace(result, row=play.roll(mech, check))


class DeepWellHeatSink(GearRule):
    """Resists heat for a turn that starts in the Danger Zone."""

    ids = ("ms_deep_well_heat_sink",)
    sinking = Switch("deep well", turns=0)
    order = -1  # it sees the heat that an Auto-Cooler is about to clear

    @on(TurnStart)
    def open(self, play: Play, mech: Mech, start: TurnStart) -> None:
        if mech.danger_zone:
            self.sinking.turn_on(play, mech)
            self.sign(play, mech, "halves heat for this turn")

    @on(ResistanceQuery)
    def resist(self, mech: Mech, query: ResistanceQuery) -> bool:
        return query.type == "heat" and self.sinking.is_on(mech)


class AutoCooler(GearRule):
    """Once used, clears heat when the next turn starts, unless it is damaged, moves or overheats first."""

    ids = ("ms_auto_cooler",)
    running = Switch("auto-cooler", turns=1)

    @on(AfterUse)
    def start(self, play: Play, mech: Mech, use: AfterUse) -> None:
        self.running.turn_on(play, mech)

    @on(TurnStart)
    def finish(self, play: Play, mech: Mech, start: TurnStart) -> None:
        if self.running.turn_off(mech):
            self.sign(play, mech, "has done its work")
            cool(play, mech)

    @on(AfterMove, AfterHeatCap, AfterDamage)
    def stop(self, play: Play, mech: Mech, cause: After) -> None:
        if self.running.turn_off(mech):
            self.sign(play, mech, "is interrupted")


class Agni(GearRule):
    """Once used, clears heat when the turn ends; those within 2 make an Engineering save or take 2 burn."""

    ids = ("ms_agni_class_nhp",)
    protocol = Switch("agni protocol")
    burst = True
    by_hand = "the push and the cover"

    @on(AfterUse)
    def start(self, play: Play, mech: Mech, use: AfterUse) -> None:
        mark_spent(play, mech, self.name, "fight")
        self.protocol.turn_on(play, mech)

    @on(TurnEnd)
    def vent(self, play: Play, mech: Mech, end: TurnEnd) -> None:
        if self.protocol.turn_off(mech) and not mech.destroyed:
            self.sign(play, mech, "vents its heat")
            cool(play, mech)
            for unit in caught_in(play, mech, 2, "the wave of heat"):
                play.then(_scorch, unit, mech)


def _scorch(play: Play, unit: Mech, source: Mech) -> None:
    if not unit.destroyed and not save(play, unit, "engineering", source):
        deal_damage(play, unit, Hit((("burn", 2),)), source)


class ExplosiveVents(GearRule):
    """Once a round, clearing heat or losing stress deals 2 heat and 2 burn to those within 1."""

    ids = ("ms_explosive_vents",)
    burst = True

    @on(AfterCooling, AfterStressLoss)
    def blow(self, play: Play, mech: Mech, cause: After) -> None:
        if not is_spent(mech, self.name, "round"):
            mark_spent(play, mech, self.name, "round")
            self.sign(play, mech, "blow open")
            for unit in caught_in(play, mech, 1, "the venting"):
                take_hit(play, unit, Hit((("burn", 2), ("heat", 2))))


class RedundantSystems(GearRule):
    """Using it is a Stabilize, as a quick action."""

    ids = ("ms_redundant_systems_upgrade",)

    @on(AfterUse)
    def engage(self, play: Play, mech: Mech, use: AfterUse) -> None:
        hurt = mech.repairs > 0 and mech.hp < mech.sheet.max_hp
        repair = hurt and agrees(play, mech, self, "spend 1 Repair on HP, instead of cooling", default=False)
        also = "reload"
        if options := clearable(mech):
            title = "Stabilize: reload, or clear one of these?"
            also = play.choose(Choice(unit=mech.name, title=title, options=(also, *options), default=(also,)))
        stabilize(play, mech, repair, "" if also == "reload" else also)


class CustomPaintJob(GearRule):
    """Before structure is lost, a 6 on a d6 leaves it at 1 HP instead. That works once between Full Repairs."""

    ids = ("ms_custom_paint_job",)

    @on(BeforeStructureLoss)
    def deflect(self, play: Play, mech: Mech, loss: BeforeStructureLoss) -> BeforeStructureLoss:
        roll = Die(title=self.name, needs=6, verdicts=("no luck", "a scratch"))
        if not mech.uses_spent(self.item) and play.roll(mech, roll):
            mech.hp, mech.spent = 1, tallied(mech.spent, self.name, 1)
            self.sign(play, mech, "leaves it at 1 HP, with its structure")
            return loss.avert()
        return loss


class ArmamentRedundancy(GearRule):
    """Offers to keep the weapons that System Trauma would take, once between Full Repairs. A script accepts."""

    ids = ("ms_armament_redundancy",)

    @on(BeforeWeaponLoss)
    def offer(self, play: Play, mech: Mech, loss: BeforeWeaponLoss) -> BeforeWeaponLoss:
        if not mech.uses_spent(self.item) and agrees(play, mech, self, "keep the weapons", default=True):
            mech.spent = tallied(mech.spent, self.name, 1)
            self.sign(play, mech, "keeps its weapons working")
            return loss.avert()
        return loss


class MuscleNetting(GearRule):
    """It may Ram a larger target."""

    ids = ("ms_synthetic_muscle_netting",)
    traits = ("wrecking_ball",)
    by_hand = "its size in a Grapple or a knockback"

    @on(ExemptionQuery)
    def allow(self, mech: Mech, query: ExemptionQuery) -> bool:
        return query.to == "ram larger"


class Cascade(GearRule):
    """After each structure or overheating check, a 1 on a d20 makes the NHP cascade."""

    order = 1
    by_hand = "what the NHP itself does"

    @classmethod
    def fits(cls, item: Weapon | Gear) -> bool:
        return isinstance(item, Gear) and item.ai and not item.no_cascade

    @on(AfterTableResult)
    def test(self, play: Play, mech: Mech, result: AfterTableResult) -> None:
        deed = f"rolls for its {self.name}"
        roll = Die(title="Cascade", deed=deed, sides=20, needs=2, verdicts=("it cascades", "it holds"))
        if not mech.destroyed and not play.roll(mech, roll):
            gain(play, mech, Status("cascading"))


class Legendary(GearRule):
    """Rolls each structure and overheating check twice, and keeps the better result."""

    @classmethod
    def fits(cls, item: Weapon | Gear) -> bool:
        return item.id.startswith("npcf_legendary") or fold(item.name) == "legendary"

    @on(BeforeTableResult)
    def roll_again(self, play: Play, mech: Mech, result: BeforeTableResult) -> BeforeTableResult:
        row = max(result.row, play.roll(mech, result.check))
        self.sign(play, mech, f"keeps the better result: {result.check.rows[row]}")
        return structs.replace(result, row=row)
