"""Systems that cool a reactor, or save a mech from a damage table."""

from scramline.game import Choice, fold
from scramline.lancer.gear.habits import agrees, once_a_round, remember
from scramline.lancer.model.dice import Die, Row, TableCheck
from scramline.lancer.model.equipment import DamageType, Gear, Weapon
from scramline.lancer.model.shots import Hit
from scramline.lancer.model.state import Mech, Play, adding, tallied
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.areas import caught_in
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.conditions import drop, gain
from scramline.lancer.rules.damage import take_damage
from scramline.lancer.rules.harm import take_hit
from scramline.lancer.rules.heat import OVERHEATING_CHECK, cool
from scramline.lancer.rules.hooks import GearRule
from scramline.lancer.rules.reactor import clearable, stabilize


class ReactorStabilizer(GearRule):
    """Offers to reroll an overheating check that is no Emergency Shunt. A script rerolls when a 1 came up."""

    ids = ("ms_reactor_stabilizer",)
    order = 1

    def reroll(self, play: Play, mech: Mech, check: TableCheck, row: Row) -> Row:
        if check.title != OVERHEATING_CHECK or row == Row.FIVE_OR_SIX:
            return row
        if not agrees(play, mech, self, f"reroll the {check.rows[row]}, for better or worse", default=row <= Row.ONE):
            return row
        self.sign(play, mech, "rerolls the check")
        return play.roll(mech, check)


class DeepWellHeatSink(GearRule):
    """Resists heat for a turn that starts in the Danger Zone."""

    ids = ("ms_deep_well_heat_sink",)
    remembers = ("deep well",)
    order = -1  # it sees the heat that an Auto-Cooler is about to clear

    def turn_started(self, play: Play, mech: Mech) -> None:
        if mech.danger_zone:
            remember(mech, Status("deep well", 0))
            self.sign(play, mech, "halves heat for this turn")

    def resists(self, mech: Mech, kind: DamageType) -> bool:
        return kind == "heat" and mech.has("deep well")


class AutoCooler(GearRule):
    """Once used, clears heat when the next turn starts, unless it is damaged, moves or overheats first."""

    ids = ("ms_auto_cooler",)
    remembers = ("auto-cooler",)

    def used(self, play: Play, mech: Mech) -> None:
        remember(mech, Status("auto-cooler", 1))

    def turn_started(self, play: Play, mech: Mech) -> None:
        if drop(mech, "auto-cooler"):
            self.sign(play, mech, "has done its work")
            cool(play, mech)

    def moved(self, play: Play, mech: Mech) -> None:
        if drop(mech, "auto-cooler"):
            self.sign(play, mech, "is interrupted")

    def exceeded_heat_cap(self, play: Play, mech: Mech) -> None:
        self.moved(play, mech)

    def took_damage(self, play: Play, mech: Mech, kinds: tuple[DamageType, ...]) -> None:
        self.moved(play, mech)


class Agni(GearRule):
    """Once used, clears heat when the turn ends; those within 2 make an Engineering save or take 2 burn."""

    ids = ("ms_agni_class_nhp",)
    remembers = ("agni protocol",)
    burst = True
    by_hand = "the push and the cover"

    def used(self, play: Play, mech: Mech) -> None:
        mech.used_this_fight = adding(mech.used_this_fight, self.item.name)
        remember(mech, Status("agni protocol"))

    def turn_ending(self, play: Play, mech: Mech) -> None:
        if drop(mech, "agni protocol") and not mech.destroyed:
            self.sign(play, mech, "vents its heat")
            cool(play, mech)
            for unit in caught_in(play, mech, 2, "the wave of heat"):
                play.then(_scorch, unit, mech)


def _scorch(play: Play, unit: Mech, source: Mech) -> None:
    if not unit.destroyed and not save(play, unit, "engineering", source):
        play.then(take_damage, unit, Hit((("burn", 2),)))


class ExplosiveVents(GearRule):
    """Once a round, clearing heat or losing stress deals 2 heat and 2 burn to those within 1."""

    ids = ("ms_explosive_vents",)
    burst = True

    def cooled(self, play: Play, mech: Mech) -> None:
        if once_a_round(play, mech, self):
            self.sign(play, mech, "blow open")
            for unit in caught_in(play, mech, 1, "the venting"):
                take_hit(play, unit, Hit((("burn", 2), ("heat", 2))))

    def lost_stress(self, play: Play, mech: Mech) -> None:
        self.cooled(play, mech)


class RedundantSystems(GearRule):
    """Using it is a Stabilize, as a quick action."""

    ids = ("ms_redundant_systems_upgrade",)

    def used(self, play: Play, mech: Mech) -> None:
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

    def averts_structure_damage(self, play: Play, mech: Mech) -> bool:
        roll = Die(title=self.item.name, needs=6, verdicts=("no luck", "a scratch"))
        if saved := not mech.uses_spent(self.item) and play.roll(mech, roll):
            mech.hp, mech.spent = 1, tallied(mech.spent, self.item.name, 1)
            self.sign(play, mech, "leaves it at 1 HP, with its structure")
        return saved


class ArmamentRedundancy(GearRule):
    """Offers to keep the weapons that System Trauma would take, once between Full Repairs. A script accepts."""

    ids = ("ms_armament_redundancy",)

    def averts_weapon_loss(self, play: Play, mech: Mech) -> bool:
        if saved := not mech.uses_spent(self.item) and agrees(play, mech, self, "keep the weapons", default=True):
            mech.spent = tallied(mech.spent, self.item.name, 1)
            self.sign(play, mech, "keeps its weapons working")
        return saved


class MuscleNetting(GearRule):
    """It may Ram a larger target."""

    ids = ("ms_synthetic_muscle_netting",)
    traits = ("wrecking_ball",)
    permits = ("ram larger",)
    by_hand = "its size in a Grapple or a knockback"


class Cascade(GearRule):
    """After each structure or overheating check, a 1 on a d20 makes the NHP cascade."""

    order = 1
    by_hand = "what the NHP itself does"

    @classmethod
    def fits(cls, item: Weapon | Gear) -> bool:
        return isinstance(item, Gear) and item.ai and not item.no_cascade

    def checked(self, play: Play, mech: Mech) -> None:
        deed = f"rolls for its {self.item.name}"
        roll = Die(title="Cascade", deed=deed, sides=20, needs=2, verdicts=("it cascades", "it holds"))
        if not mech.destroyed and not play.roll(mech, roll):
            gain(play, mech, Status("cascading"))


class Legendary(GearRule):
    """Rolls each structure and overheating check twice, and keeps the better result."""

    @classmethod
    def fits(cls, item: Weapon | Gear) -> bool:
        return item.id.startswith("npcf_legendary") or fold(item.name) == "legendary"

    def reroll(self, play: Play, mech: Mech, check: TableCheck, row: Row) -> Row:
        row = max(row, play.roll(mech, check))
        self.sign(play, mech, f"keeps the better result: {check.rows[row]}")
        return row
