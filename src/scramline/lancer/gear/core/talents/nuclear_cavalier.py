"""Nuclear Cavalier, and its gun."""

from msgspec import structs

from scramline.chance import Amount
from scramline.lancer.effects.playing import written
from scramline.lancer.model.shots import Term
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.rules.heat import cool
from scramline.lancer.rules.items.item_state import Switch
from scramline.lancer.triggers.kinds import (
    AfterUse,
    BeforeAttack,
)
from scramline.lancer.triggers.rules import GearRule, on


class NuclearCavalier(GearRule):
    """In the Danger Zone, a turn's first attack adds 2 heat."""

    ids = ("t_nuclear_cavalier",)
    rank = 1
    heat_bleed = Switch("heat bleed spent", turns=0)

    @on(BeforeAttack)
    def empower(self, play: Play, mech: Mech, attack: BeforeAttack) -> BeforeAttack:
        if not mech.danger_zone or play.world.active not in (None, mech.id):
            return attack
        shot = attack.shot
        if not self.heat_bleed.is_on(mech):
            self.heat_bleed.turn_on(play, mech)
            self.sign(play, mech, "adds 2 heat to a hit")
            shot = shot.with_bonus(Term(Amount(bonus=2), "heat", first_only=True))
        return structs.replace(attack, shot=shot)


class FusionHemorrhage(GearRule):
    """In the Danger Zone, a turn's first melee or ranged attack is energy, and adds 1d6."""

    ids = ("t_nuclear_cavalier",)
    rank = 2
    hemorrhage = Switch("hemorrhage spent", turns=0)

    @on(BeforeAttack)
    def empower(self, play: Play, mech: Mech, attack: BeforeAttack) -> BeforeAttack:
        shot = attack.shot
        if not mech.danger_zone or play.world.active not in (None, mech.id):
            return attack
        if shot.kind == "tech" or self.hemorrhage.is_on(mech):
            return attack
        self.hemorrhage.turn_on(play, mech)
        self.sign(play, mech, "makes the attack energy" + ("" if shot.secondary else ", and adds 1d6"))
        shot = shot.dealing("energy").with_bonus(Term(Amount(1), "energy", first_only=True))
        return structs.replace(attack, shot=shot)


written("It has the Fuel Rod Gun.", ids=("t_nuclear_cavalier",), rank=3)


class FuelRodGun(GearRule):
    """Each attack with it clears 4 heat."""

    ids = ("mw_fuel_rod_gun",)

    @on(AfterUse)
    def vent(self, play: Play, mech: Mech, use: AfterUse) -> None:
        self.sign(play, mech, f"clears {min(4, mech.heat)} heat")
        if mech.heat > 4:
            mech.heat -= 4
        elif mech.heat:
            cool(play, mech)
