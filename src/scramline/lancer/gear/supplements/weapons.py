"""Weapons of the supplements."""

from typing import Any, ClassVar

from scramline.lancer.triggers.rules import GearRule


class OptionalCharges(GearRule):
    """A plain attack spends none of its charges."""

    ids = ("mw_legionnaire_battle_rifle", "mw_superthermal_blade", "mw_legion_nexus")
    figures: ClassVar[dict[str, Any]] = {"limited": 0}
    by_hand = "its charges, and what they buy"
