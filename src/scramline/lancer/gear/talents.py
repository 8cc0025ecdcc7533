"""Nuclear Cavalier, and its gun."""

from scramline.chance import Amount
from scramline.lancer.gear.habits import as_energy, once_a_turn
from scramline.lancer.model.equipment import Gear
from scramline.lancer.model.shots import Shot, Term
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.rules.heat import cool
from scramline.lancer.rules.hooks import GearRule


class NuclearCavalier(GearRule):
    """In the Danger Zone, a turn's first attack adds 2 heat; at rank 2 its first melee or ranged is energy, +1d6."""

    ids = ("t_nuclear_cavalier",)
    remembers = ("heat bleed spent", "hemorrhage spent")

    def aim(self, play: Play, mech: Mech, shot: Shot) -> Shot:
        if not mech.danger_zone or play.world.active not in (None, mech.id):
            return shot
        if once_a_turn(play, mech, "heat bleed spent"):
            self.sign(play, mech, "adds 2 heat to a hit")
            shot = shot.with_bonus(Term(Amount(bonus=2), "heat", first_only=True))
        skilled = isinstance(self.item, Gear) and self.item.rank >= 2
        if skilled and shot.kind != "tech" and once_a_turn(play, mech, "hemorrhage spent"):
            self.sign(
                play, mech, "makes the attack energy" if shot.secondary else "makes the attack energy, and adds 1d6"
            )
            shot = as_energy(shot).with_bonus(Term(Amount(1), "energy", first_only=True))
        return shot


class FuelRodGun(GearRule):
    """Each attack with it clears 4 heat."""

    ids = ("mw_fuel_rod_gun",)

    def used(self, play: Play, mech: Mech) -> None:
        self.sign(play, mech, f"clears {min(4, mech.heat)} heat")
        if mech.heat > 4:
            mech.heat -= 4
        elif mech.heat:
            cool(play, mech)
