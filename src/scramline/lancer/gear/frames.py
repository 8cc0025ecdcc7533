"""Traits and core powers of the Everest, Blackbeard, Genghis, Sherman and Tokugawa."""

from collections.abc import Collection

from msgspec import structs

from scramline.chance import Amount
from scramline.lancer.gear.habits import SOFT_COVER, agrees, as_energy, count, set_count
from scramline.lancer.model.dice import half
from scramline.lancer.model.equipment import Gear, Weapon
from scramline.lancer.model.shots import Shot, Term
from scramline.lancer.model.state import Mech, Play, adding
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.actions import grant_quick_action
from scramline.lancer.rules.conditions import gain
from scramline.lancer.rules.heat import cool
from scramline.lancer.rules.hooks import GearRule

EVEREST = "mf_standard_pattern_i_everest"
CHARGES, MOST_CHARGES = "ZF4 Charges", 4


class Initiative(GearRule):
    """Using it makes the next quick action free, once in a fight."""

    ids = (f"{EVEREST}.initiative",)
    usable = True

    def used(self, play: Play, mech: Mech) -> None:
        mech.used_this_fight = adding(mech.used_this_fight, self.item.name)
        grant_quick_action(play.world, mech)
        self.sign(play, mech, "makes its next quick action free")


class PowerUp(GearRule):
    """While it runs, +1 Accuracy on attacks, checks and saves."""

    ids = (f"{EVEREST}.core",)
    by_hand = "the free Boost (`free`, then `boost`)"

    def accuracy(self, mech: Mech, kinds: Collection[str]) -> int:
        return int(mech.core_active)


class EmergencyVent(GearRule):
    """Losing structure clears heat."""

    ids = ("mf_genghis.emergency_vent",)

    def lost_structure(self, play: Play, mech: Mech) -> None:
        self.sign(play, mech, "opens")
        cool(play, mech)


class ExposePowerCells(GearRule):
    """The next time that heat passes the cap, it is cleared instead."""

    ids = ("mf_genghis.core",)
    by_hand = "the burning cloud"

    def averts_overheating(self, play: Play, mech: Mech) -> bool:
        if armed := mech.core_active:
            mech.core_active = False
            self.sign(play, mech, "vents a burst 3 cloud instead of overheating: the table applies the cloud")
            cool(play, mech)
        return armed


class MathurStop(GearRule):
    """After cooling, offers heat of half the cap. A script declines."""

    ids = ("mf_sherman.mathur_stop",)

    def cooled(self, play: Play, mech: Mech) -> None:
        if agrees(play, mech, self, "go back to half the heat cap", default=False):
            mech.heat = half(mech.sheet.heat_cap)
            self.sign(play, mech, f"holds it at {mech.heat} heat, in the Danger Zone")


class VentHeat(GearRule):
    """Soft cover after a Stabilize, or when heat passes the cap."""

    ids = ("mf_sherman.vent_heat",)

    def exceeded_heat_cap(self, play: Play, mech: Mech) -> None:
        self.sign(play, mech, "gives it cover")
        gain(play, mech, SOFT_COVER)

    def stabilized(self, play: Play, mech: Mech, cooling: bool) -> None:
        self.exceeded_heat_cap(play, mech)


class Solidcore(GearRule):
    """Stabilize adds a charge, up to 4; a shot rolls 1d6 for each, and leaves 1."""

    ids = ("mw_sherman_integrated",)
    order = -1

    def stabilized(self, play: Play, mech: Mech, cooling: bool) -> None:
        _charge(play, mech, self, 1 + mech.core_active)

    def shown(self, mech: Mech) -> Weapon | Gear:
        """Its charges pick the profile, so none is offered."""
        if not isinstance(self.item, Weapon):
            return self.item
        charges = _charges(mech)
        reach = next((profile.range for profile in self.item.profiles[charges - 1 :]), self.item.range)
        return structs.replace(self.item, damage=str(_beam(charges)), range=reach, profiles=())

    def aim(self, play: Play, mech: Mech, shot: Shot) -> Shot:
        if shot.name != self.item.name:
            return shot
        charges = _charges(mech)
        set_count(mech, CHARGES, 1)
        self.sign(play, mech, f"fires at charge {charges}")
        return structs.replace(shot, damage=(_beam(charges), *(t for t in shot.damage if t.bonus)))


class Coreburn(GearRule):
    """Adds 3 charges to the ZF4, and doubles what Stabilize adds."""

    ids = ("mf_sherman.core",)
    by_hand = "damage to terrain and objects"

    def used(self, play: Play, mech: Mech) -> None:
        _charge(play, mech, self, 3)


def _beam(charges: int) -> Term:
    return Term(Amount(charges), "energy")


def _charges(mech: Mech) -> int:
    return max(1, min(MOST_CHARGES, count(mech, CHARGES)))


def _charge(play: Play, mech: Mech, rule: GearRule, more: int) -> None:
    set_count(mech, CHARGES, min(MOST_CHARGES, count(mech, CHARGES) + more))
    rule.sign(play, mech, f"brings the charge to {count(mech, CHARGES)}")


class LimitBreak(GearRule):
    """While Exposed, melee and ranged attacks add 3 energy, and weapons deal energy."""

    ids = ("mf_tokugawa.limit_break",)
    by_hand = "the longer reach"

    def aim(self, play: Play, mech: Mech, shot: Shot) -> Shot:
        if shot.kind == "tech" or not mech.exposed:
            return shot
        self.sign(play, mech, "makes the attack energy" if shot.secondary else "adds 3 energy to a hit")
        return (as_energy(shot) if shot.weapon else shot).with_bonus(Term(Amount(bonus=3), "energy"))


class PlasmaSheath(GearRule):
    """In the Danger Zone, the bonus damage of an energy weapon is burn."""

    ids = ("mf_tokugawa.plasma_sheath",)
    order = 1  # after all that adds bonus damage

    def on_hit(self, play: Play, mech: Mech, shot: Shot) -> Shot:
        energy = shot.weapon and any(term.type == "energy" and not term.bonus for term in shot.damage)
        terms = tuple(structs.replace(t, type="burn") if t.bonus and t.type != "heat" else t for t in shot.damage)
        if not energy or terms == shot.damage or not mech.danger_zone:
            return shot
        self.sign(play, mech, "turns the bonus damage to burn")
        return structs.replace(shot, damage=terms)


class Overclock(GearRule):
    """Using it makes the mech Exposed until the end of its next turn."""

    ids = ("mf_tokugawa.passive",)

    def used(self, play: Play, mech: Mech) -> None:
        gain(play, mech, Status("exposed", 1))
