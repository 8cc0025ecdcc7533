"""The White Witch, and its licence's weapons."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from msgspec import structs

from scramline.game import Refusal
from scramline.lancer.effects.playing import WrittenRule, written
from scramline.lancer.gear.auras import is_character
from scramline.lancer.gear.core.ssc.aids import bearers, befall, in_profile, is_damage, is_from_enemy
from scramline.lancer.map.movement.pushes import slide
from scramline.lancer.model.equipment import Counter, ItemAction, Weapon
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.areas import caught_in, is_within
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.conditions import immunity, inflict
from scramline.lancer.rules.counters import find_counter, set_counter
from scramline.lancer.rules.item_state import Switch, is_spent, mark_spent
from scramline.lancer.rules.marks import is_marked, put_mark, remove_mark
from scramline.lancer.triggers.dispatch import follow_up
from scramline.lancer.triggers.kinds import (
    After,
    AfterDamage,
    AfterHit,
    AfterStatusEnd,
    AfterStressLoss,
    AfterStructureLoss,
    AfterUse,
    AfterWreck,
    Before,
    BeforeDamage,
    BeforeLeaving,
    BeforePush,
    ExemptionQuery,
    FigureQuery,
    Trigger,
    WeaponQuery,
)
from scramline.lancer.triggers.rules import Aim, GearRule, agrees, on

ARMOR = "Ferroreactive Armor"
PINNED, ANCHOR = "Pinned", "Anchored"


class Rooted(WrittenRule):
    """While Immobilized it takes half of kinetic damage, and cannot be knocked back or Prone. As a protocol it can be
    Immobilized until its next turn ends."""

    ids = ("mf_white_witch.rooted",)
    actions = (ItemAction(name="Rooted", activation="protocol"),)
    effects = ("on use: gain immobilized turns 1", "always if immobilized: resist kinetic; immune prone")

    @on(BeforePush)
    def stand(self, play: Play, mech: Mech, shove: BeforePush) -> BeforePush:
        if not mech.has("immobilized"):
            return shove
        self.sign(play, mech, "holds it in place")
        return shove.avert()


written(
    "When it Braces, it first gains Overshield of 4 and its Grit.",
    "on brace: overshield 4 and grit",
    ids=("mf_white_witch.harden",),
)


class FluidBurst(GearRule):
    """It may take 1 AP kinetic, to take 1 off an enemy's damage to an ally within 2."""

    ids = ("mf_white_witch.fluid_burst",)
    usually = "ask"

    @on(BeforeDamage, to="ally")
    def cushion(self, play: Play, mech: Mech, landing: BeforeDamage) -> BeforeDamage:
        ally, hit = landing.target, landing.hit
        if hit.irreducible or not (is_damage(hit) and is_from_enemy(ally, landing.source)):
            return landing
        if not (is_within(play, mech, ally, 2) and agrees(play, mech, self, f"take 1 for {ally.name}", default=False)):
            return landing
        self.sign(play, mech, "takes 1 off the damage")
        befall(play, self, mech, [mech], "damage 1 kinetic ap")
        return structs.replace(landing, hit=hit.less(1))


class FerroreactiveArmor(GearRule):
    """Each time that it or an enemy damages it, it gains +1 armor for the fight, up to +6."""

    ids = ("mf_white_witch.passive",)
    counters = (Counter(name=ARMOR, max=12, resets="fight"),)

    @on(FigureQuery)
    def armor(self, mech: Mech, query: FigureQuery) -> int:
        return find_counter(mech, ARMOR)[1] if query.field == "armor" else 0

    @on(BeforeDamage)
    def note_ignored(self, play: Play, mech: Mech, landing: BeforeDamage) -> BeforeDamage:
        """Damage that it is immune to never lands, and counts all the same."""
        kinds = [kind for kind, _ in landing.hit.parts if kind != "heat"]
        if kinds and all(immunity(play, mech, kind) for kind in kinds):
            follow_up(play, self, self.harden, mech, landing)
        return landing

    @on(AfterDamage)
    def harden(self, play: Play, mech: Mech, damage: Trigger) -> None:
        if mech.destroyed or not (damage.source is mech or is_from_enemy(mech, damage.source)):
            return
        armor = find_counter(mech, ARMOR)[1]
        if not mech.core_active:
            if armor < 6:
                set_counter(play, mech, ARMOR, armor + 1)
        elif armor + 2 <= 12:
            set_counter(play, mech, ARMOR, armor + 2)
            befall(play, self, mech, caught_in(play, mech, 1, self.name, among=is_character), "damage 1 kinetic ap")
        else:
            self.sign(play, mech, "bursts")
            set_counter(play, mech, ARMOR, 0)
            for unit in caught_in(play, mech, 2, self.name, among=is_character):
                deeds = "damage 1 kinetic ap; save hull gain prone gain immobilized shredded turns 1"
                befall(play, self, mech, [unit], deeds)


written(
    "For the fight its armor grows by 2, up to +12, and each time deals 1 AP kinetic within 1. Past that it bursts "
    "and starts again: 1 AP kinetic within 2, and a Hull save against Prone, Immobilized and Shredded.",
    ids=("mf_white_witch.core",),
    burst=True,
)


class Pinning(GearRule):
    """Both units are held fast, until the owner lets go as a protocol or the other hits it."""

    release: ClassVar[str]

    def pin(self, play: Play, mech: Mech, target: Mech) -> None:
        self.sign(play, mech, "holds both fast")
        put_mark(play, target, mech, self, name=PINNED, status="immobilized")
        put_mark(play, mech, mech, self, name=ANCHOR, status="immobilized")

    def let_go(self, play: Play, mech: Mech, unit: Mech) -> None:
        remove_mark(play, unit, mech, self, PINNED)
        if not bearers(play.world, mech, self, PINNED):
            remove_mark(play, mech, mech, self, ANCHOR)

    def holds(self, mech: Mech, unit: Mech) -> bool:
        return is_marked(unit, mech, self, ANCHOR if unit is mech else PINNED)

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if use.action == self.release and not self.holds(owner, owner):
            yield Refusal(f"{self.name} holds nobody")

    @on(BeforePush, BeforeLeaving, to="any")
    def hold_fast(self, play: Play, mech: Mech, move: Before) -> Before:
        if not self.holds(mech, move.target):
            return move
        self.sign(play, mech, "allows no movement")
        return move.avert()

    @on(AfterStatusEnd, to="any")
    def renew(self, play: Play, mech: Mech, ended: AfterStatusEnd) -> None:
        if ended.name == "immobilized" and self.holds(mech, ended.target):
            inflict(play, ended.target, Status("immobilized", source="mark"), mech)

    @on(ExemptionQuery, to="any")
    def stay_in_reach(self, mech: Mech, query: ExemptionQuery) -> bool:
        return query.to == "threat" and query.source is mech and self.holds(mech, query.target)

    @on(AfterHit, AfterWreck, to="any")
    def break_off(self, play: Play, mech: Mech, event: AfterHit | AfterWreck) -> None:
        for unit in bearers(play.world, mech, self, PINNED):
            struck = isinstance(event, AfterHit) and event.shot.kind != "tech" and event.target is mech
            if mech.destroyed or unit.destroyed or (struck and event.source is unit):
                self.let_go(play, mech, unit)


class FerrofluidLance(Pinning):
    """Once a round, a hit may force a Hull save, or both are Immobilized and cannot be moved. The target can always
    reach it in melee, and gets free by hitting it. As a protocol it lets go, and flings the target 4."""

    ids = ("mw_ferrofluid_lance",)
    release = "Fling"
    actions = (ItemAction(name=release, activation="protocol"),)
    usually = "ask"

    @on(AfterHit)
    def impale(self, play: Play, mech: Mech, hit: AfterHit) -> None:
        target = hit.target
        if hit.shot.name != self.name or target.destroyed or is_spent(mech, self.name, "round"):
            return
        if agrees(play, mech, self, f"try to pin {target.name}, and be Immobilized with it", default=False):
            mark_spent(play, mech, self.name, "round")
            if not save(play, target, "hull", mech, ("immobilized",)):
                self.pin(play, mech, target)

    @on(AfterUse)
    def fling(self, play: Play, mech: Mech, use: AfterUse) -> None:
        for unit in bearers(play.world, mech, self, PINNED) if use.action == self.release else ():
            self.let_go(play, mech, unit)
            play.then(slide, unit, 4, mech, mech)


class PinningSpire(Pinning):
    """It and a unit within 3 are Immobilized and cannot be moved. The target can always reach it in melee, and gets
    free by hitting it. It can let go as a protocol."""

    ids = ("ms_pinning_spire",)
    release = "Release"
    actions = (ItemAction(name=release, activation="protocol"),)
    aims: Mapping[str, Aim] = {"Pinning Spire": Aim("unit", "range 3")}

    @on(AfterUse)
    def switch(self, play: Play, mech: Mech, use: AfterUse) -> None:
        for unit in bearers(play.world, mech, self, PINNED) if use.action == self.release else ():
            self.let_go(play, mech, unit)
        for unit in use.targets:
            self.pin(play, mech, unit)


class RetortLoop(GearRule):
    """Stores a charge each time that an enemy damages it, up to 3. Each adds 1d6, Reliable 2 and Knockback 1. Firing,
    or losing structure or stress, empties it."""

    ids = ("mw_retort_loop",)
    order = -1
    counters = (Counter(name="Retort Loop", max=3, resets="rest"),)
    usually = "always"
    shaken = Switch("emptied", 0)

    def charges(self, mech: Mech) -> int:
        return find_counter(mech, "Retort Loop")[1]

    @on(WeaponQuery)
    def load(self, mech: Mech, query: WeaponQuery) -> Weapon | None:
        weapon = query.weapon
        if weapon.name != self.name or not weapon.profiles:
            return None
        return in_profile(weapon, weapon.profiles[self.charges(mech)].name)

    @on(AfterDamage)
    def store(self, play: Play, mech: Mech, damage: AfterDamage) -> None:
        if self.shaken.turn_off(mech) or self.charges(mech) == 3 or not is_from_enemy(mech, damage.source):
            return
        if agrees(play, mech, self, "store a charge", default=True):
            set_counter(play, mech, "Retort Loop", self.charges(mech) + 1)

    @on(AfterUse, AfterStructureLoss, AfterStressLoss)
    def empty(self, play: Play, mech: Mech, event: After) -> None:
        if isinstance(event, AfterStructureLoss):  # the damage that did it is heard of afterwards
            self.shaken.turn_on(play, mech)
        if self.charges(mech):
            set_counter(play, mech, "Retort Loop", 0)
