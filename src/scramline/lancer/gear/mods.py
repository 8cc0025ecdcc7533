"""Weapon mods. The tags that a mod adds are in its weapon's figures already."""

from msgspec import structs

from scramline.lancer.model.equipment import Gear, Weapon
from scramline.lancer.model.shots import read_damage
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.rules.weapons import spend
from scramline.lancer.triggers.kinds import BeforeAttack, BeforeDamageRoll
from scramline.lancer.triggers.rules import GearRule, agrees, on


class AddedDamage(GearRule):
    """Adds its damage to a hit, as bonus damage. If it is Limited, that is offered for a use. A script accepts."""

    @classmethod
    def fits(cls, item: Weapon | Gear) -> bool:
        return isinstance(item, Gear) and item.kind == "mod" and bool(item.damage)

    @on(BeforeDamageRoll)
    def add(self, play: Play, mech: Mech, roll: BeforeDamageRoll) -> BeforeDamageRoll:
        mod, shot = self.item, roll.shot
        if shot.secondary or not self.is_weapon_of(mech, shot):
            return roll
        if (uses := mech.uses_left(mod)) is not None:
            if not uses or not agrees(play, mech, self, f"spend a use to add {mod.damage}", default=True):
                return roll
            spend(mech, mod)
        self.sign(play, mech, f"adds {mod.damage}")
        return structs.replace(roll, shot=shot.with_bonus(*read_damage(mod.damage)))


class Paracausal(GearRule):
    """Neither armor nor resistance reduces its weapon's damage."""

    ids = ("wm_paracausal_mod",)

    @on(BeforeAttack)
    def pierce(self, play: Play, mech: Mech, attack: BeforeAttack) -> BeforeAttack:
        if not self.is_weapon_of(mech, attack.shot):
            return attack
        self.sign(play, mech, "lets nothing reduce the damage")
        return structs.replace(attack, shot=structs.replace(attack.shot, irreducible=True))
