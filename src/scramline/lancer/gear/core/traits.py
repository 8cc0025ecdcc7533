"""Traits that hold at all times. Most are shared by several frames."""

from scramline.lancer.effects.playing import written
from scramline.lancer.model.state import Mech
from scramline.lancer.triggers.kinds import (
    ExemptionQuery,
    RepairCostQuery,
)
from scramline.lancer.triggers.rules import GearRule, on

written("+1 Accuracy on Agility checks and saves.", "always: accuracy 1 on agility", traits=("biotic_components",))
written("+1 Accuracy on Hull checks and saves.", "always: accuracy 1 on hull", traits=("brute_strength",))
written("+1 Accuracy on Engineering.", "always: accuracy 1 on engineering", traits=("superior_reactor",))
written("+1 Difficulty on Engineering.", "always: difficulty 1 on engineering", traits=("exposed_reactor",))
written("+1 Difficulty on Hull checks and saves.", "always: difficulty 1 on hull", traits=("fragile",))
written("+1 Difficulty on Agility checks and saves.", "always: difficulty 1 on agility", traits=("slow",))
written("+1 Difficulty on Systems checks and saves.", "always: difficulty 1 on systems", traits=("weak_computer",))
written("Energy damage and burn are halved.", "always: resist energy burn", traits=("slag_carapace",))
written("Explosive damage is halved.", "always: resist explosive", traits=("pressure_plating",))
written("Kinetic damage is halved.", "always: resist kinetic", traits=("repulsor_field",))
written("Burn is ignored.", "always: immune burn", traits=("insulated",))
written("It is never Shredded.", "always: immune shredded", traits=("reinforced_frame",))


class ReplaceableParts(GearRule):
    """Structure costs 1 Repair."""

    traits = ("replaceable_parts",)

    @on(RepairCostQuery)
    def cheapen(self, mech: Mech, query: RepairCostQuery) -> int | None:
        return 1 if query.what == "structure" else None


class Gaze(GearRule):
    """It may take two reactions in a turn."""

    traits = ("gaze",)

    @on(ExemptionQuery)
    def allow(self, mech: Mech, query: ExemptionQuery) -> bool:
        return query.to == "second reaction"


class InTheFigures(GearRule):
    """All that it does is in the unit's figures."""

    ids = (
        "cb_neurolink_targeting", "cb_reinforced_frame", "cb_sloped_plating", "cb_full_subjectivity_sync",
        "cb_integrated_ammo_feeds", "wm_nanocomposite_adaptation",
    )  # fmt: skip
    traits = ("load_bearing_hardpoints", "system_link")
