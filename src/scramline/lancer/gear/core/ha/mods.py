"""Mods of Harrison Armory."""

from msgspec import structs

from scramline.lancer.model.state import Mech, Play
from scramline.lancer.triggers.kinds import (
    BeforeAttack,
)
from scramline.lancer.triggers.rules import GearRule, on


class Paracausal(GearRule):
    """Neither armor nor resistance reduces its weapon's damage."""

    ids = ("wm_paracausal_mod",)

    @on(BeforeAttack)
    def pierce(self, play: Play, mech: Mech, attack: BeforeAttack) -> BeforeAttack:
        if not self.is_weapon_of(mech, attack.shot):
            return attack
        self.sign(play, mech, "lets nothing reduce the damage")
        return structs.replace(attack, shot=structs.replace(attack.shot, irreducible=True))
