"""What the questions about one mech share."""

from typing import Any

from scramline.studies.recipe import Recipe

REACTOR = ("heat", "heat_cap", "stress", "engineering")


class OfAMech(Recipe, frozen=True, kw_only=True):
    options = ("edition",)
    needs = ("a mech that is not destroyed",)

    @classmethod
    def suits(cls, role: int, unit: Any) -> bool:
        return bool(unit.sheet.kind == "mech" and not unit.destroyed)

    @classmethod
    def urgency(cls, world: Any, unit: Any) -> int:
        return int(world.active == unit.id)
