"""Frames of Harrison Armory."""

from msgspec import structs

from scramline.chance import Amount
from scramline.lancer.effects.playing import written
from scramline.lancer.model.dice import half
from scramline.lancer.model.equipment import Gear, Weapon
from scramline.lancer.model.shots import Term
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.rules.heat import cool
from scramline.lancer.rules.item_state import Gauge
from scramline.lancer.triggers.kinds import (
    AfterCooling,
    AfterStabilize,
    AfterUse,
    BeforeAttack,
    BeforeDamageRoll,
    BeforeOverheating,
)
from scramline.lancer.triggers.rules import GearRule, agrees, on

CHARGES = Gauge("ZF4 Charges", 1, 4)
written(
    "Losing structure clears heat.", "on structure loss: clear heat", ids=("mf_genghis.emergency_vent",), signs="opens"
)
written(
    "Soft cover after a Stabilize, or when heat passes the cap.",
    "on stabilize or heat cap: gain soft cover turns 1 start",
    ids=("mf_sherman.vent_heat",),
    signs="gives it cover",
)
written(
    "Using it makes the mech Exposed until the end of its next turn.",
    "on use: gain exposed turns 1",
    ids=("mf_tokugawa.passive",),
)


class ExposePowerCells(GearRule):
    """The next time that heat passes the cap, it is cleared instead."""

    ids = ("mf_genghis.core",)
    by_hand = "the burning cloud"

    @on(BeforeOverheating)
    def vent(self, play: Play, mech: Mech, overheating: BeforeOverheating) -> BeforeOverheating:
        if not mech.core_active:
            return overheating
        mech.core_active = False
        self.sign(play, mech, "vents a burst 3 cloud instead of overheating: the table applies the cloud")
        cool(play, mech)
        return overheating.avert()


class MathurStop(GearRule):
    """After cooling, offers heat of half the cap. A script declines."""

    ids = ("mf_sherman.mathur_stop",)
    usually = "ask"

    @on(AfterCooling)
    def offer(self, play: Play, mech: Mech, cooling: AfterCooling) -> None:
        if agrees(play, mech, self, "go back to half the heat cap", default=False):
            mech.heat = half(mech.sheet.heat_cap)
            self.sign(play, mech, f"holds it at {mech.heat} heat, in the Danger Zone")


class Solidcore(GearRule):
    """Stabilize adds a charge, up to 4; a shot rolls 1d6 for each, and leaves 1."""

    ids = ("mw_sherman_integrated",)
    order = -1

    @on(AfterStabilize)
    def charge(self, play: Play, mech: Mech, stabilize: AfterStabilize) -> None:
        _charge(play, mech, self, 2 if mech.core_active else 1)

    def shown(self, owner: Mech) -> Weapon | Gear:
        """Its charges pick the profile, so none is offered."""
        if not isinstance(self.item, Weapon):
            return self.item
        charges = CHARGES.of(owner)
        reach = next((profile.range for profile in self.item.profiles[charges - 1 :]), self.item.range)
        return structs.replace(self.item, damage=str(_beam(charges)), range=reach, profiles=())

    @on(BeforeAttack)
    def discharge(self, play: Play, mech: Mech, attack: BeforeAttack) -> BeforeAttack:
        if not self.is_weapon_of(mech, attack.shot):
            return attack
        charges = CHARGES.of(mech)
        CHARGES.set(mech, 1)
        self.sign(play, mech, f"fires at charge {charges}")
        damage = (_beam(charges), *(term for term in attack.shot.damage if term.bonus))
        return structs.replace(attack, shot=structs.replace(attack.shot, damage=damage))


class Coreburn(GearRule):
    """Adds 3 charges to the ZF4, and doubles what Stabilize adds."""

    ids = ("mf_sherman.core",)
    by_hand = "damage to terrain and objects"

    @on(AfterUse)
    def charge(self, play: Play, mech: Mech, use: AfterUse) -> None:
        _charge(play, mech, self, 3)


def _beam(charges: int) -> Term:
    return Term(Amount(charges), "energy")


def _charge(play: Play, mech: Mech, rule: GearRule, more: int) -> None:
    CHARGES.set(mech, CHARGES.of(mech) + more)
    rule.sign(play, mech, f"brings the charge to {CHARGES.of(mech)}")


class LimitBreak(GearRule):
    """While Exposed, melee and ranged attacks add 3 energy, and weapons deal energy."""

    ids = ("mf_tokugawa.limit_break",)
    by_hand = "the longer reach"

    @on(BeforeAttack)
    def empower(self, play: Play, mech: Mech, attack: BeforeAttack) -> BeforeAttack:
        shot = attack.shot
        if shot.kind == "tech" or not mech.exposed:
            return attack
        self.sign(play, mech, "makes the attack energy" if shot.secondary else "adds 3 energy to a hit")
        shot = (shot.dealing("energy") if shot.weapon else shot).with_bonus(Term(Amount(bonus=3), "energy"))
        return structs.replace(attack, shot=shot)


class PlasmaSheath(GearRule):
    """In the Danger Zone, the bonus damage of an energy weapon is burn."""

    ids = ("mf_tokugawa.plasma_sheath",)
    order = 1  # after all that adds bonus damage

    @on(BeforeDamageRoll)
    def ignite(self, play: Play, mech: Mech, roll: BeforeDamageRoll) -> BeforeDamageRoll:
        shot = roll.shot
        energy = shot.weapon and any(term.type == "energy" and not term.bonus for term in shot.damage)
        terms = tuple(structs.replace(t, type="burn") if t.bonus and t.type != "heat" else t for t in shot.damage)
        if not energy or terms == shot.damage or not mech.danger_zone:
            return roll
        self.sign(play, mech, "turns the bonus damage to burn")
        return structs.replace(roll, shot=structs.replace(shot, damage=terms))
