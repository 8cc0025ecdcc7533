"""Weapon mods. The tags that a mod adds are in its weapon's figures already."""

from scramline.lancer.equipment import Gear, Weapon
from scramline.lancer.gear.habits import agrees
from scramline.lancer.hooks import GearRule
from scramline.lancer.shots import Shot, read_damage
from scramline.lancer.state import Mech, Play
from scramline.lancer.weapons import spend


class AddedDamage(GearRule):
    """Adds its damage to a hit, as bonus damage. If it is Limited, that is offered for a use. A script accepts."""

    @classmethod
    def fits(cls, item: Weapon | Gear) -> bool:
        return isinstance(item, Gear) and item.kind == "mod" and bool(item.damage)

    def on_hit(self, play: Play, mech: Mech, shot: Shot) -> Shot:
        mod = self.item
        if not shot.weapon or mech.sheet.weapon(shot.name).mod != mod:
            return shot
        if (uses := mech.uses_left(mod)) is not None:
            if not uses or not agrees(play, mech, self, f"spend a use to add {mod.damage}", default=True):
                return shot
            spend(mech, mod)
        self.sign(play, mech, f"adds {mod.damage}")
        return shot.with_bonus(*read_damage(mod.damage))
