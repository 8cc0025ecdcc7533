"""Core bonuses."""

from collections.abc import Collection

from scramline.chance import Amount
from scramline.lancer.gear.habits import SOFT_COVER, agrees, remember
from scramline.lancer.model.dice import Die
from scramline.lancer.model.equipment import DamageType
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.conditions import gain
from scramline.lancer.rules.heat import cool
from scramline.lancer.rules.hooks import GearRule


class Heatfall(GearRule):
    """Caps the heat of an Overcharge at 1d6."""

    ids = ("cb_heatfall_coolant_system",)

    def overcharge_cost(self, mech: Mech) -> Amount | None:
        return Amount(1) if mech.overcharge >= 3 else None


class AdaptiveReactor(GearRule):
    """Offers 1 stress for 2 Repairs when Stabilize cools. A script declines."""

    ids = ("cb_adaptive_reactor",)

    def stabilized(self, play: Play, mech: Mech, cooling: bool) -> None:
        possible = cooling and mech.repairs >= 2 and mech.stress < mech.sheet.max_stress
        if possible and agrees(play, mech, self, "spend 2 Repairs to regain 1 stress", default=False):
            mech.repairs, mech.stress = mech.repairs - 2, mech.stress + 1
            self.sign(play, mech, f"restores 1 stress for 2 Repairs: {mech.stress} stress left")


class StasisShielding(GearRule):
    """After losing stress, resists all damage until its next turn starts."""

    ids = ("cb_stasis_shielding",)
    remembers = ("stasis shielding",)

    def lost_stress(self, play: Play, mech: Mech) -> None:
        remember(mech, Status("stasis shielding", 1, early=True))
        self.sign(play, mech, "halves all damage until its next turn starts")

    def resists(self, mech: Mech, kind: DamageType) -> bool:
        return kind != "heat" and mech.has("stasis shielding")


class ArmorySculptedChassis(GearRule):
    """+1 Accuracy on Engineering, and soft cover after an Overcharge."""

    ids = ("cb_armory_sculpted_chassis",)

    def accuracy(self, mech: Mech, kinds: Collection[str]) -> int:
        return int("engineering" in kinds)

    def overcharged(self, play: Play, mech: Mech) -> None:
        self.sign(play, mech, "gives it cover")
        gain(play, mech, SOFT_COVER)


class UniversalCompatibility(GearRule):
    """Spending Core Power refills HP and clears heat, and a 20 on a d20 gives the power back. A script accepts."""

    ids = ("cb_universal_compatibility",)

    def spent_core_power(self, play: Play, mech: Mech) -> None:
        if agrees(play, mech, self, "refill HP and clear all heat", default=True):
            self.sign(play, mech, "refills its HP")
            mech.hp = mech.sheet.max_hp
            cool(play, mech)
            verdicts = ("Core Power stays spent", "Core Power is back")
            mech.core_power = play.roll(mech, Die(title=self.item.name, sides=20, needs=20, verdicts=verdicts))
