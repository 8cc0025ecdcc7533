"""Traits that hold at all times. Most are shared by several frames."""

from collections.abc import Collection

from scramline.lancer.model.equipment import DamageType, Gear, Weapon
from scramline.lancer.model.state import Mech
from scramline.lancer.rules.hooks import RULES, GearRule

# By an item's id or a trait's name: the skill, and the Accuracy on its checks and saves.
SKILL_ACCURACY = {
    "biotic_components": ("agility", 1),
    "brute_strength": ("hull", 1),
    "exposed_reactor": ("engineering", -1),
    "fragile": ("hull", -1),
    "slow": ("agility", -1),
    "superior_reactor": ("engineering", 1),
    "weak_computer": ("systems", -1),
    "cb_the_lesson_of_disbelief": ("systems", 1),
    "cb_gyges_frame": ("hull", 1),
}
RESISTANCES = {"slag_carapace": ("energy", "burn"), "pressure_plating": ("explosive",), "repulsor_field": ("kinetic",)}
IMMUNITIES = {"insulated": "burn", "reinforced_frame": "shredded", "cb_superior_by_design": "impaired"}


def _key(item: Weapon | Gear) -> str:
    return item.id.rpartition(".")[2]


class SkillAccuracy(GearRule):
    """Its Accuracy or Difficulty is added to checks and saves."""

    ids = traits = tuple(SKILL_ACCURACY)

    def accuracy(self, mech: Mech, kinds: Collection[str]) -> int:
        skill, accuracy = SKILL_ACCURACY[_key(self.item)]
        return accuracy if skill in kinds else 0


class ListedAccuracy(GearRule):
    """The Accuracy or Difficulty that it lists is added to those rolls."""

    by_hand = "anything else that it does"

    @classmethod
    def fits(cls, item: Weapon | Gear) -> bool:
        """An item whose own rule gives Accuracy would count it twice."""
        others = (rule for rule in RULES if rule is not cls and rule.accuracy is not GearRule.accuracy)
        return isinstance(item, Gear) and bool(item.accuracy_on) and not any(rule.fits(item) for rule in others)

    def accuracy(self, mech: Mech, kinds: Collection[str]) -> int:
        assert isinstance(self.item, Gear)
        if self.item.kind == "core power" and not mech.core_active:
            return 0
        return sum(amount for kind, amount in self.item.accuracy_on if kind in kinds)


class Resistance(GearRule):
    """The damage that it resists is halved."""

    traits = tuple(RESISTANCES)

    def resists(self, mech: Mech, kind: DamageType) -> bool:
        return kind in RESISTANCES[_key(self.item)]


class Immunity(GearRule):
    """What it is immune to is ignored."""

    ids = traits = tuple(IMMUNITIES)

    def immune(self, mech: Mech, to: str) -> bool:
        return to == IMMUNITIES[_key(self.item)]


class ReplaceableParts(GearRule):
    """Structure costs 1 Repair."""

    traits = ("replaceable_parts",)

    def repair_cost(self, what: str) -> int | None:
        return 1 if what == "structure" else None


class Gaze(GearRule):
    """It may take two reactions in a turn."""

    traits = ("gaze",)
    permits = ("second reaction",)


class InTheFigures(GearRule):
    """All that it does is in the unit's figures."""

    ids = (
        "ms_personalizations", "cb_reinforced_frame", "cb_sloped_plating", "cb_full_subjectivity_sync",
        "cb_integrated_ammo_feeds", "wm_nanocomposite_adaptation",
    )  # fmt: skip
    traits = ("load_bearing_hardpoints", "system_link")
