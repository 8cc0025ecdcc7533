"""Weapon mods. The tags that a mod adds are in its weapon's figures already."""

from msgspec import structs

from scramline.lancer.gear.habits import agrees
from scramline.lancer.model.equipment import Gear, Weapon
from scramline.lancer.model.shots import Shot, read_damage
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.rules.hooks import GearRule
from scramline.lancer.rules.weapons import spend


class AddedDamage(GearRule):
    """Adds its damage to a hit, as bonus damage. If it is Limited, that is offered for a use. A script accepts."""

    @classmethod
    def fits(cls, item: Weapon | Gear) -> bool:
        return isinstance(item, Gear) and item.kind == "mod" and bool(item.damage)

    def on_hit(self, play: Play, mech: Mech, shot: Shot) -> Shot:
        mod = self.item
        if shot.secondary or not _is_modded(mech, shot, mod):
            return shot
        if (uses := mech.uses_left(mod)) is not None:
            if not uses or not agrees(play, mech, self, f"spend a use to add {mod.damage}", default=True):
                return shot
            spend(mech, mod)
        self.sign(play, mech, f"adds {mod.damage}")
        return shot.with_bonus(*read_damage(mod.damage))


class Paracausal(GearRule):
    """Neither armor nor resistance reduces its weapon's damage."""

    ids = ("wm_paracausal_mod",)

    def aim(self, play: Play, mech: Mech, shot: Shot) -> Shot:
        if not _is_modded(mech, shot, self.item):
            return shot
        self.sign(play, mech, "lets nothing reduce the damage")
        return structs.replace(shot, irreducible=True)


def _is_modded(mech: Mech, shot: Shot, mod: Weapon | Gear) -> bool:
    return shot.weapon and mech.sheet.weapon(shot.name).mod == mod
