"""Systems of GMS."""

from scramline.lancer.effects.playing import no_effect, written
from scramline.lancer.model.dice import Die
from scramline.lancer.model.state import Mech, Play, tallied
from scramline.lancer.triggers.kinds import (
    BeforeStructureLoss,
)
from scramline.lancer.triggers.rules import GearRule, on


class CustomPaintJob(GearRule):
    """Before structure is lost, a 6 on a d6 leaves it at 1 HP instead. That works once between Full Repairs."""

    ids = ("ms_custom_paint_job",)

    @on(BeforeStructureLoss)
    def deflect(self, play: Play, mech: Mech, loss: BeforeStructureLoss) -> BeforeStructureLoss:
        roll = Die(title=self.name, needs=6, verdicts=("no luck", "a scratch"))
        if not mech.uses_spent(self.item) and play.roll(mech, roll):
            mech.hp, mech.spent = 1, tallied(mech.spent, self.name, 1)
            self.sign(play, mech, "leaves it at 1 HP, with its structure")
            return loss.avert()
        return loss


written(
    "+1 Accuracy on saves against Prone and knockback.",
    "on save if against prone or against knockback: accuracy 1",
    ids=("ms_stable_structure",),
)
written(
    "Until its next turn starts, melee and ranged attacks between it and one unit take +2 Difficulty.",
    "on use at unit: target mark your turns 1 start",
    "on attack if target marked and not tech: difficulty 2",
    "on being attacked if attacker marked and not tech: difficulty 2",
    ids=("ms_type_3_projected_shield",),
    signs="is raised",
)


written(
    "A grenade for 1d6 explosive, or a mine for 2d6, in an area of 1. An Agility save halves either.",
    'on use "Frag Grenade" at unit within 5 blast 1: target save agility damage 1d6 explosive half',
    ids=("ms_pattern_b_hex_charges",),
    mine={"damage": "2d6 explosive", "save": "agility"},
)
no_effect("Small extra limbs, for fine work.", ids=("ms_manipulators",))
