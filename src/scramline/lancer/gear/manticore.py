"""The Manticore, which is built to blow up."""

from scramline.chance import Amount
from scramline.game import Choice
from scramline.lancer.gear.habits import count, once_a_round, set_count
from scramline.lancer.model.equipment import DamageType
from scramline.lancer.model.shots import Hit, Term
from scramline.lancer.model.state import LancerWorld, Mech, Play, tallied
from scramline.lancer.rules.areas import caught_in, distance, standing_around
from scramline.lancer.rules.damage import take_damage
from scramline.lancer.rules.hooks import GearRule
from scramline.lancer.rules.meltdown import erupt, melt_down, start_countdown

CHARGE_DIE, CASTIGATION = "Charge Die", "Castigation"


class UnstableSystem(GearRule):
    """Its wreck melts down at the end of its next turn."""

    ids = ("mf_manticore.unstable_system",)
    order = 1  # Castigation may have left no wreck

    def wrecked(self, play: Play, mech: Mech, by_damage: bool) -> None:
        if not mech.melted_down:
            self.sign(play, mech, "sets the reactor off")
            start_countdown(play, mech, 1)


class Castigate(GearRule):
    """Using it between fights switches it on or off. While on, with the pilot aboard, it dies in an 8d6 blast."""

    ids = ("mf_manticore.castigate_the_enemies_of_the_godhead",)
    burst = True
    usable = True

    def use_barred(self, world: LancerWorld, mech: Mech) -> str:
        return "that is switched in a rest or a Full Repair: end the fight first" * bool(world.last_side)

    def used(self, play: Play, mech: Mech) -> None:
        on = not dict(mech.counters).get(CASTIGATION)
        mech.counters = tallied(mech.counters, CASTIGATION, 1 if on else None)
        self.sign(play, mech, f"is {'on' if on else 'off'}")

    def blast(self, mech: Mech) -> Term | None:
        armed = dict(mech.counters).get(CASTIGATION) and mech.pilot_status == "aboard"
        return Term(Amount(8), "explosive") if armed else None

    def wrecked(self, play: Play, mech: Mech, by_damage: bool) -> None:
        if by_damage and self.blast(mech):
            # Any line of a plan may set it off, so none can say who is caught.
            melt_down(play, mech, "by position" if play.world.plan_round else None)


class ChargedExoskeleton(GearRule):
    """Once a round, taking heat offers 2 AP energy damage to a unit within 3. A script declines."""

    ids = ("mf_manticore.passive",)

    def took_heat(self, play: Play, mech: Mech) -> None:
        if mech.destroyed or self.item.name in mech.used_this_round:
            return
        near = [u.name for u in standing_around(play, mech) if not u.hidden and (distance(mech, u) or 0) <= 3]
        title, nobody = f"{self.item.name}: who, within 3 spaces, takes 2 AP energy?", ("nobody",)
        offer = Choice(unit=mech.name, title=title, options=(*nobody, *near), default=nobody)
        if near and (name := play.choose(offer)) in near:
            once_a_round(play, mech, self)
            self.sign(play, mech, "arcs")
            play.then(take_damage, play.world.unit(name), Hit((("energy", 2),), ap=True, dealer=mech.id))


class DestructionOfTheTemple(GearRule):
    """Resists heat and counts heat and energy hits; at 6, those within 2 save against 6d6 AP energy."""

    ids = ("mf_manticore.core",)
    burst = True

    def used(self, play: Play, mech: Mech) -> None:
        set_count(mech, CHARGE_DIE, 1)

    def resists(self, mech: Mech, kind: DamageType) -> bool:
        return kind == "heat" and mech.core_active

    def took_damage(self, play: Play, mech: Mech, kinds: tuple[DamageType, ...]) -> None:
        if "energy" in kinds:
            self.took_heat(play, mech)

    def took_heat(self, play: Play, mech: Mech) -> None:
        if not mech.core_active or mech.destroyed:
            return
        charge = count(mech, CHARGE_DIE) + 1
        self.sign(play, mech, f"brings the Charge Die to {charge}")
        set_count(mech, CHARGE_DIE, charge if charge < 6 else 1)
        if charge >= 6:
            mech.core_active = False
            if victims := tuple(unit.id for unit in caught_in(play, mech, 2, "the discharge")):
                play.then(erupt, mech, victims, Term(Amount(6), "energy"), "engineering", True)
