"""Systems of GMS."""

from scramline.lancer.effects.playing import WrittenRule, no_effect, written
from scramline.lancer.gear.auras import ask_gm
from scramline.lancer.model.dice import Die
from scramline.lancer.model.equipment import ItemAction
from scramline.lancer.model.state import Mech, Play, tallied
from scramline.lancer.rules.marks import is_marked, put_mark, remove_mark
from scramline.lancer.triggers.kinds import (
    AfterUse,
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
    "+1 Accuracy on saves against Prone and being moved.",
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


no_effect("Small extra limbs, for fine work.", ids=("ms_manipulators",))
written(
    "The mech can act with its pilot outside, though without the pilot's talents. It never cascades.",
    "always: exempt no pilot",
    ids=("ms_comp_con_class_assistant_unit",),
)


class Personalizations(WrittenRule):
    """More HP. Using it asks the GM whether the mech's quirk helps, for +1 Accuracy on its next check."""

    ids = ("ms_personalizations",)
    effects = ("on check if marked: accuracy 1; unmark",)
    usable = True

    @on(AfterUse)
    def plead(self, play: Play, mech: Mech, use: AfterUse) -> None:
        if ask_gm(play, mech, f"Do {mech.name}'s {self.name} help with its next check?"):
            put_mark(play, mech, mech, self)


class ExpandedCompartment(GearRule):
    """A protocol hands the controls to a passenger, or takes them back. Under a passenger it is Impaired and Slowed."""

    ids = ("ms_expanded_compartment",)
    actions = (ItemAction(name="Swap Controls", activation="protocol"),)
    by_hand, aside = "who rides in it, out of all harm", True

    @on(AfterUse)
    def swap(self, play: Play, mech: Mech, use: AfterUse) -> None:
        for status in ("impaired", "slowed"):
            if is_marked(mech, mech, self, status):
                remove_mark(play, mech, mech, self, status)
            else:
                put_mark(play, mech, mech, self, name=status, status=status)
