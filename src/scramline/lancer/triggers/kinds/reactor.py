"""Triggers of heat and the reactor."""

from scramline.lancer.triggers.kinds.base import After, Before


class BeforePilotDeath(Before, frozen=True):
    """A meltdown is about to kill the pilot aboard. It can be averted."""


class BeforeHeat(Before, frozen=True, kw_only=True):
    """Heat from any source is about to be taken, before resistance. Answers may change the `amount`, or avert it."""

    amount: int


class AfterMeltdown(After, frozen=True):
    """The unit has melted down, and the blast is over."""


class AfterHeat(After, frozen=True, kw_only=True):
    """Heat was marked, and any overheating is over."""

    amount: int = 0


class BeforeOverheating(Before, frozen=True):
    """Heat has passed the cap. It can be averted."""


class AfterHeatCap(After, frozen=True):
    """Heat passed the cap, and any check is still to come."""


class AfterStressLoss(After, frozen=True):
    """Stress was lost, and the check has taken effect."""


class AfterCooling(After, frozen=True):
    """Some heat was marked, and all was cleared, other than by overheating."""


class AfterStabilize(After, frozen=True, kw_only=True):
    """The unit Stabilized."""

    cooled: bool


class AfterOvercharge(After, frozen=True):
    """The unit Overcharged, and its heat is still to come."""
