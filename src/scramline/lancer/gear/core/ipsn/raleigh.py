"""The Raleigh, and the gear of its licence."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from msgspec import structs

from scramline.game import Refusal
from scramline.grid import Cell
from scramline.lancer.effects.playing import WrittenRule
from scramline.lancer.gear.core.ipsn.shared import (
    attack_refusals,
    do,
    fired,
    flat_hit,
    is_object,
    pick,
    pick_victim,
    seen_near,
    things_in,
)
from scramline.lancer.map.attacks import firing, layouts, objects, patterns
from scramline.lancer.map.attacks.reach import Pattern, reach_of
from scramline.lancer.map.bodies import body_at, hostile
from scramline.lancer.map.fixtures import Mine
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import named
from scramline.lancer.model.equipment import Counter, ItemAction, Weapon
from scramline.lancer.model.shots import Hit, read_damage
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.areas import caught_in
from scramline.lancer.rules.counters import find_counter, set_counter
from scramline.lancer.rules.drones import drones_of
from scramline.lancer.rules.harm import take_hit
from scramline.lancer.rules.item_state import Switch, is_spent, mark_spent
from scramline.lancer.rules.reactor import reload
from scramline.lancer.rules.weapons import Extras, armed, fire, most_targets
from scramline.lancer.triggers.kinds import (
    AfterHit,
    AfterReload,
    AfterUse,
    Before,
    BeforeAttack,
    BeforeCheck,
    BeforeFiring,
    ExemptionQuery,
    TurnEnd,
    WeaponQuery,
    WeaponRefusalQuery,
)
from scramline.lancer.triggers.rules import Aim, GearRule, on, preference

MJOLNIR, ROUNDS = "mw_raleigh_integrated", "Chambered rounds"


class FullMetalJacket(GearRule):
    """If it has neither attacked nor forced a save in its turn, it reloads as that ends."""

    traits = ("full_metal_jacket",)
    busy = Switch("has attacked", 0)

    @on(BeforeAttack, BeforeCheck, by="self")
    def note_attack(self, play: Play, mech: Mech, deed: BeforeAttack | BeforeCheck) -> Before:
        if play.world.active == mech.id and (isinstance(deed, BeforeAttack) or deed.kind == "save"):
            self.busy.turn_on(play, mech)
        return deed

    @on(BeforeFiring)
    def note_shot(self, play: Play, mech: Mech, shooting: BeforeFiring) -> BeforeFiring:
        """Even at terrain."""
        if play.world.active == mech.id:
            self.busy.turn_on(play, mech)
        return shooting

    @on(TurnEnd)
    def refill(self, play: Play, mech: Mech, end: TurnEnd) -> None:
        if mech.unloaded and not (self.busy.is_on(mech) or mech.stunned or mech.destroyed):
            self.sign(play, mech, "feeds its weapons")
            reload(play, mech)


class ShieldedMagazines(GearRule):
    """Its ranged weapons work while it is Jammed."""

    traits = ("shielded_magazines",)

    @on(ExemptionQuery)
    def allow(self, mech: Mech, query: ExemptionQuery) -> bool:
        return query.to == "jammed" and not mech.sheet.weapon(query.name).melee


class Mjolnir(GearRule):
    """Once a round, any reload lets it fire for free."""

    ids = (MJOLNIR,)
    usually = "always"

    @on(AfterReload)
    def offer(self, play: Play, mech: Mech, reloaded: AfterReload) -> None:
        world, weapon = play.world, armed(mech, self.name)
        if (
            is_spent(mech, self.name, "round")
            or world.active not in (None, mech.id)
            or preference(mech, self) == "never"
        ):
            return
        foes = [unit for unit in seen_near(play, mech, reach_of(weapon).range or 0) if hostile(mech, unit)]
        foes = [u for u in foes if not any(attack_refusals(world, mech, self.name, AfterUse(mech, targets=(u,))))]
        if target := pick_victim(play, mech, f"{self.name}: fire for free, at whom?", foes):
            mark_spent(play, mech, self.name, "round")
            play.then(fire, mech, self.name, (target.id,), Extras())


class ThunderGod(GearRule):
    """The Mjolnir chambers 2 rounds, up to 6, after each turn in which it is not fired. It fires them all for 4 kinetic
    each; 4 or more are AP, and leave the target Shredded until its next turn ends."""

    ids = ("mf_raleigh.core",)
    order = 1  # a reload at the turn's end can still fire it
    counters = (Counter(name=ROUNDS, max=6, resets="fight"),)
    emptied = Switch("fired", 0)

    @on(WeaponQuery)
    def load(self, mech: Mech, query: WeaponQuery) -> Weapon | None:
        if query.weapon.id != MJOLNIR or not mech.core_active:
            return None
        rounds = find_counter(mech, ROUNDS)[1]
        return structs.replace(query.weapon, damage=f"{4 * rounds} kinetic", ap=rounds >= 4 or query.weapon.ap)

    @on(BeforeFiring)
    def empty(self, play: Play, mech: Mech, shooting: BeforeFiring) -> BeforeFiring:
        shot = shooting.shot
        if not mech.core_active or mech.sheet.weapon(shot.name).id != MJOLNIR:
            return shooting
        shreds = (Status("shredded", 1),) if find_counter(mech, ROUNDS)[1] >= 4 else ()
        set_counter(play, mech, ROUNDS, 0)
        self.emptied.turn_on(play, mech)
        return structs.replace(shooting, shot=structs.replace(shot, inflicts=shot.inflicts + shreds))

    @on(TurnEnd)
    def chamber(self, play: Play, mech: Mech, end: TurnEnd) -> None:
        if mech.core_active and not self.emptied.is_on(mech):
            set_counter(play, mech, ROUNDS, find_counter(mech, ROUNDS)[1] + 2)


class BreachCharges(WrittenRule):
    """A grenade for 1d6 energy in a Blast 1, or a mine that it sets off as a quick action for 2d6 AP explosive in a
    Burst 1. An Agility save halves either. Objects and terrain take 10 AP from the one and 30 AP from the other."""

    ids = ("ms_bb_breach_blast_charges",)
    actions = (ItemAction(name="Thermal Grenade", range="range 5, blast 1"), ItemAction(name="Detonate", cost=0))
    aims: Mapping[str, Aim] = {"Thermal Grenade": Aim("unit", "range 5, blast 1")}
    mine: ClassVar[Mapping[str, Any]] = {"remote": True}

    def _laid(self, world: LancerWorld, mech: Mech) -> dict[str, Mine | Mech]:
        """Those that are armed. With no map a mine is a unit."""
        mines = (mine for mine in world.mines if (mine.owner, mine.item) == (mech.id, self.name) and mine.armed)
        parts = (part for role, part in drones_of(world, mech).items() if role.startswith("Breaching Charge"))
        laid: dict[str, Mine | Mech] = {named(mine.at): mine for mine in mines}
        return laid | {part.name: part for part in parts if part.present and not part.destroyed}

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if use.action == "Detonate" and not self._laid(world, owner):
            yield Refusal(f"{owner.name} has no Breaching Charge that is armed")

    @on(AfterUse)
    def go_off(self, play: Play, mech: Mech, use: AfterUse) -> None:
        world = play.world
        if use.action != "Detonate":
            centre = use.cell or (use.targets[0].at if use.targets else None)
            self._blast(play, mech, use.targets, centre, "1d6 energy", flat_hit(mech, "energy", 10))
        elif laid := self._laid(world, mech):
            charge = laid[pick(play, mech, "Detonate which charge?", laid)]
            if isinstance(charge, Mine):
                world.mines = tuple(mine for mine in world.mines if mine != charge)
                ground = ground_of(world)
                caught = patterns.caught(world, layouts.around(ground, Pattern("blast", 1), body_at(ground, charge.at)))
            else:
                caught = caught_in(play, charge, 1, "the Breaching Charge")
                charge.present = False
            self._blast(play, mech, caught, charge.at, "2d6 explosive ap", flat_hit(mech, "explosive", 30))

    def _blast(self, play: Play, mech: Mech, caught: Sequence[Mech], at: Cell | None, damage: str, breach: Hit) -> None:
        do(play, self, mech, f"save agility damage {damage} half", *(unit for unit in caught if not is_object(unit)))
        for unit in filter(is_object, caught):
            play.then(take_hit, unit, breach)
        if (ground := play.world.map) and at:
            for cell in things_in(play.world, ground.grid.within([at], 1)):
                play.then(objects.damage, mech, cell, breach)


class RolandChamber(GearRule):
    """After a reload, its next Loading attack deals +1d6 explosive and forces a Hull save against Prone."""

    ids = ("ms_roland_chamber",)
    loaded = Switch("loaded")

    @on(AfterReload)
    def load(self, play: Play, mech: Mech, reloaded: AfterReload) -> None:
        self.loaded.turn_on(play, mech)

    @on(BeforeAttack)
    def spend(self, play: Play, mech: Mech, attack: BeforeAttack) -> BeforeAttack:
        shot = attack.shot
        if not (shot.weapon and armed(mech, shot.name).loading and self.loaded.turn_off(mech)):
            return attack
        self.sign(play, mech, "adds 1d6 explosive to a hit")
        return structs.replace(attack, shot=shot.with_bonus(*read_damage("1d6 explosive")).noting(mech.id, self.name))

    @on(AfterHit)
    def topple(self, play: Play, mech: Mech, hit: AfterHit) -> None:
        if (mech.id, self.name) in hit.shot.notes:
            do(play, self, mech, "save hull gain prone", hit.target)


class Uncle(GearRule):
    """Once a turn, `use` it for a free attack at +2 Difficulty with its weapon, if that has not fired in this turn. The
    weapon is then out of use until its next turn starts."""

    ids = ("wm_uncle_class_comp_con",)
    actions = (ItemAction(name="UNCLE", activation="free"),)
    aims: Mapping[str, Aim] = {"": Aim("unit", most=20, indirect=True)}
    busy = Switch("has the weapon", 1, early=True)

    def _weapon(self, mech: Mech) -> str:
        return next((weapon.name for weapon in mech.sheet.weapons if weapon.mod == self.item), "")

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if not (name := self._weapon(owner)):
            yield Refusal(f"{self.name} is on no weapon", firm=True)
            return
        if fired(self, name).is_on(owner):
            yield Refusal(f"{name} has been used in this turn")
        weapon = armed(owner, name)
        if len(use.targets) > (most_targets(weapon, weapon) or len(use.targets)):
            yield Refusal(f"{name} cannot have so many targets")
        yield from attack_refusals(world, owner, name, use)

    @on(AfterUse)
    def attack(self, play: Play, mech: Mech, use: AfterUse) -> None:
        if play.world.active is not None:
            self.busy.turn_on(play, mech)
        extras = Extras(accuracy=-2, aiming=firing.Aiming(use.cell))
        play.then(fire, mech, self._weapon(mech), tuple(unit.id for unit in use.targets), extras)

    @on(BeforeFiring)
    def note(self, play: Play, mech: Mech, shooting: BeforeFiring) -> BeforeFiring:
        if self.is_weapon_of(mech, shooting.shot):
            fired(self, shooting.shot.name).turn_on(play, mech)
        return shooting

    @on(WeaponRefusalQuery)
    def refuse(self, mech: Mech, query: WeaponRefusalQuery) -> str | None:
        return "is UNCLE's until the next turn" if query.weapon.mod == self.item and self.busy.is_on(mech) else None
