"""Weapons of SSC."""

from typing import Any, ClassVar

from scramline.lancer.triggers.rules import GearRule


class TwoTargets(GearRule):
    """One attack may have two targets."""

    ids = ("mw_sharanga_missiles",)
    figures: ClassVar[dict[str, Any]] = {"targets": 2}
