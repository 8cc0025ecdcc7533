"""The Blackbeard, and the gear of its licence."""

from scramline.lancer.model.state import Mech
from scramline.lancer.triggers.kinds import SizeQuery
from scramline.lancer.triggers.rules import GearRule, on


class MuscleNetting(GearRule):
    """In its Rams and Grapples it matches a larger opponent's Size, and is a Size above any other."""

    ids = ("ms_synthetic_muscle_netting",)

    @on(SizeQuery)
    def swell(self, mech: Mech, query: SizeQuery) -> float | None:
        largest = max(query.rivals, default=0)
        return None if query.to == "knockback" else largest if largest > mech.sheet.size else int(largest) + 1
