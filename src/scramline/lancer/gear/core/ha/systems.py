"""Systems of Harrison Armory."""

from msgspec import structs

from scramline.game import Choice
from scramline.lancer.model.dice import Row
from scramline.lancer.model.shots import Hit
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.rules.areas import caught_in
from scramline.lancer.rules.checks import save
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
    AfterUse,
    BeforeTableResult,
    ResistanceQuery,
    TurnEnd,
    TurnStart,
)
from scramline.lancer.triggers.rules import GearRule, agrees, on


class ReactorStabilizer(GearRule):
    """Offers to reroll an overheating check that is no Emergency Shunt. A script rerolls when a 1 came up."""

    ids = ("ms_reactor_stabilizer",)
    order = 1
    usually = "ask"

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
