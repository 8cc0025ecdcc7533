"""The Caliban."""

from scramline.lancer.model.state import Mech
from scramline.lancer.triggers.kinds import SizeQuery
from scramline.lancer.triggers.rules import GearRule, on


class WreckingBall(GearRule):
    """It counts as Size 3 for its Rams, and for the Knockback of its attacks."""

    traits = ("wrecking_ball",)

    @on(SizeQuery)
    def swell(self, mech: Mech, query: SizeQuery) -> float | None:
        return None if query.to == "grapple" else 3
