"""Melee and ranged attacks."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Annotated, ClassVar, Self

from msgspec import structs

from scramline.chance import Amount
from scramline.game import (
    Dice,
    Named,
    Number,
    OneOf,
    Refusal,
    Risk,
    Target,
    Targets,
    fold,
)
from scramline.lancer.actions import Action
from scramline.lancer.attacks import Struck, attack
from scramline.lancer.commands.risks import chance_of, heat_risks
from scramline.lancer.damage import Damaged
from scramline.lancer.dice import MOST_ACCURACY
from scramline.lancer.equipment import Weapon
from scramline.lancer.shots import Damages, Shot, Term, read_damage
from scramline.lancer.state import Fight, Mech, Play
from scramline.lancer.statuses import Effect
from scramline.lancer.structure import StructureLost, Wrecked
from scramline.lancer.weapons import Extras, fire, heat_self, profile_of, to_hit, unready

NO_HEAT = Amount()
WEAPONS = Named("weapon", lambda scope: (w.name for w in scope.unit.sheet.weapons), many=True, keyword="with")
PROFILE = Named(
    "profile", lambda scope: (p.name for w in scope.unit.sheet.weapons for p in w.profiles), keyword="profile"
)
Accuracy = Annotated[int, Number(0, MOST_ACCURACY, keyword="accuracy", help="Accuracy that Scramline does not add")]
Difficulty = Annotated[int, Number(0, MOST_ACCURACY, keyword="difficulty", help="Difficulty that it does not add")]
Cover = Annotated[str, OneOf(("soft", "hard"), keyword="cover", help="The target's cover")]
Bonus = Annotated[tuple[Term, ...], Damages(keyword="bonus", help="Bonus damage of the first weapon: `1d6 energy`")]
OwnHeat = Annotated[Amount, Dice(keyword="self heat", help="More heat for the attacker")]


def first_enemy(world: Fight, unit: Mech) -> list[str]:
    """The target of a usual form of a command. It is never one that the players do not know of."""
    side = fold(unit.side)
    return [u.name for u in world.present() if fold(u.side) != side and not u.beaten and not u.hidden][:1]


def untargetable(world: Fight, unit: str, names: Iterable[str], area: bool = False) -> Iterator[Refusal]:
    for target in map(world.unit, names):
        if target.destroyed:
            yield Refusal(f"{target.name} is destroyed", firm=True)
        if target.name == unit:
            yield Refusal(f"{unit} cannot target itself")
        if target.has("hidden") and not area:
            yield Refusal(f"{target.name} is Hidden: Search for it, or use an area")


@lru_cache(maxsize=1024)
def attack_risks(unit: str, aimed: tuple[str, ...]) -> tuple[Risk, ...]:
    return (
        chance_of("to hit", Struck, unit),
        Risk("damage expected", lambda e: e.amount if isinstance(e, Damaged) and e.unit in aimed else 0, mean=True),
        Risk("to cost it structure", lambda e: isinstance(e, StructureLost) and e.unit in aimed),
        Risk("to destroy it", lambda e: isinstance(e, Wrecked) and e.unit in aimed),
        *heat_risks(unit)[:2],
    )


def ready_weapons(mech: Mech) -> list[Weapon]:
    return [weapon for weapon in mech.sheet.weapons if not any(unready(mech, weapon))]


class WeaponAttack(Action, frozen=True, kw_only=True):
    mounts: ClassVar[int] = 1
    targets: Annotated[tuple[str, ...], Targets(help="Several only for an area")]
    weapons: Annotated[tuple[str, ...], WEAPONS] = ()
    then: Annotated[tuple[str, ...], Targets(keyword="then", help="The targets of the weapons after the first")] = ()
    profile: Annotated[str, PROFILE] = ""
    accuracy: Accuracy = 0
    difficulty: Difficulty = 0
    cover: Cover = ""
    bonus: Bonus = ()
    heat: OwnHeat = NO_HEAT

    @classmethod
    def offered(cls, world: Fight, unit: Mech) -> bool:
        return super().offered(world, unit) and bool(unit.sheet.weapons)

    @classmethod
    def hindered(cls, world: Fight, unit: Mech) -> Iterator[Refusal]:
        if not unit.sheet.weapons:
            yield Refusal(f"{unit.name} has no weapons: give it some, or `improvise`", firm=True)
        if unit.has("jammed"):
            yield Refusal(f"{unit.name} is Jammed")

    @classmethod
    def examples(cls, world: Fight, unit: Mech) -> Iterable[Self]:
        light = [weapon.name for weapon in unit.sheet.weapons if weapon.size != "superheavy"]
        return [cls(unit=unit.name, targets=(foe,), weapons=(w,)) for foe in first_enemy(world, unit) for w in light]

    def fired(self, mech: Mech) -> list[Weapon]:
        """With none named, the first that are ready: one for each mount that it may fire."""
        if self.weapons:
            return list(map(mech.sheet.weapon, self.weapons))
        ready = ready_weapons(mech)
        heavy = [weapon for weapon in ready if weapon.size == "superheavy"] if self.mounts > 1 else []
        return heavy[:1] or [weapon for weapon in ready if weapon.size != "superheavy"][: self.mounts]

    def volley(self, mech: Mech) -> Iterator[tuple[Weapon, tuple[str, ...], bool]]:
        """Each weapon, its targets, and whether it covers an area."""
        for index, weapon in enumerate(self.fired(mech)):
            area, named = profile_of(weapon, self.profile).area, self.then if index and self.then else self.targets
            yield weapon, named if area else named[:1], area

    def refusals(self, world: Fight) -> Iterator[Refusal]:
        mech = world.unit(self.unit)
        if not self.targets:
            yield Refusal(f"{mech.name} has no target", firm=True)
        if not (weapons := self.fired(mech)):
            reasons = (refusal.reason for weapon in mech.sheet.weapons for refusal in unready(mech, weapon))
            yield Refusal(next(reasons, "a Superheavy weapon fires only in a Barrage"), firm=True)
        if self.profile and all(profile_of(weapon, self.profile) is weapon for weapon in weapons):
            yield Refusal(f"no weapon in this attack has the profile {self.profile}", firm=True)
        reached: set[str] = set()
        for weapon, targets, area in self.volley(mech):
            yield from untargetable(world, self.unit, targets, area)
            yield from unready(mech, weapon)
            reached.update(targets)
        if left := [name for name in self.targets + self.then if name not in reached]:
            yield Refusal(f"no weapon is left for {left[0]}: only an area takes several targets", firm=True)
        if reason := self._too_many(weapons):
            yield Refusal(reason)

    def _too_many(self, weapons: list[Weapon]) -> str:
        if len({weapon.name for weapon in weapons}) < len(weapons):
            return "a weapon fires once in an attack"
        # Each mount fired may add one Auxiliary weapon; a Superheavy takes two mounts' worth.
        mounts: dict[int | str, list[Weapon]] = {}
        for weapon in weapons:
            mounts.setdefault(weapon.mount or weapon.name, []).append(weapon)
        extra = sum(len(group) > 1 and any(w.size == "auxiliary" for w in group) for group in mounts.values())
        if len(weapons) - extra + sum(weapon.size == "superheavy" for weapon in weapons) <= self.mounts:
            return ""
        allowed = "two weapons or one Superheavy" if self.mounts > 1 else "one weapon that is not Superheavy"
        return f"{self.title()} fires {allowed}, and each mount fired may add an Auxiliary"

    def caption(self, world: Fight) -> str:
        return f"{self.title()}: {' and '.join(weapon.name for weapon in self.fired(world.unit(self.unit)))}"

    def risks(self, world: Fight) -> Iterable[Risk]:
        return attack_risks(self.unit, self.targets + self.then)

    def perform(self, play: Play, mech: Mech) -> None:
        extras = Extras(
            profile=self.profile, accuracy=self.accuracy - self.difficulty, cover=self.cover, bonus=self.bonus
        )
        for weapon, targets, _ in self.volley(mech):
            play.then(fire, mech, weapon.name, tuple(play.world.unit(name).id for name in targets), extras)
            extras = structs.replace(extras, bonus=())
        heat_self(play, mech, self.heat)


class Skirmish(WeaponAttack, frozen=True, kw_only=True):
    """Quick: attack with one weapon that is not Superheavy, and perhaps an Auxiliary on its mount."""

    verb = "skirmish"


class Overwatch(WeaponAttack, frozen=True, kw_only=True):
    """A reaction, once a round: Skirmish."""

    verb = "overwatch"
    cost = "reaction"


class Barrage(WeaponAttack, frozen=True, kw_only=True):
    """Full: attack with two weapons or one Superheavy. Each mount fired may add an Auxiliary."""

    verb = "barrage"
    cost = "full"
    mounts = 2

    @classmethod
    def examples(cls, world: Fight, unit: Mech) -> Iterable[Self]:
        usual = [cls(unit=unit.name, targets=(foe,)) for foe in first_enemy(world, unit)]
        return [structs.replace(form, weapons=tuple(w.name for w in form.fired(unit))) for form in usual]


class Brawl(Action, frozen=True, kw_only=True):
    """A melee attack with no weapon, which even a Jammed unit can make."""

    deals: ClassVar[str] = ""
    inflicts: ClassVar[tuple[Effect, ...]] = ()
    target: Annotated[str, Target()]
    accuracy: Accuracy = 0
    difficulty: Difficulty = 0

    @classmethod
    def examples(cls, world: Fight, unit: Mech) -> Iterable[Self]:
        return [cls(unit=unit.name, target=foe) for foe in first_enemy(world, unit)]

    def refusals(self, world: Fight) -> Iterator[Refusal]:
        return untargetable(world, self.unit, [self.target])

    def risks(self, world: Fight) -> Iterable[Risk]:
        return attack_risks(self.unit, (self.target,))

    def perform(self, play: Play, mech: Mech) -> None:
        bonus = to_hit(mech, mech.sheet.tier if mech.is_npc else 0)
        shot = Shot(
            name=self.title(), kind="melee", modifiers=bonus, damage=read_damage(self.deals), inflicts=self.inflicts
        )
        play.then(
            attack, mech, Extras(accuracy=self.accuracy - self.difficulty).on(shot), (play.world.unit(self.target).id,)
        )


class Improvise(Brawl, frozen=True, kw_only=True):
    """Full: a melee attack for 1d6 kinetic, with whatever is to hand."""

    verb = "improvise"
    label = "Improvised Attack"
    cost = "full"
    deals = "1d6 kinetic"


class Ram(Brawl, frozen=True, kw_only=True):
    """Quick: a melee attack that knocks the target Prone. The table does the moving."""

    verb = "ram"
    inflicts = (Effect("prone"),)


class Grapple(Brawl, frozen=True, kw_only=True):
    """Quick: a melee attack that leaves the target Engaged. The table keeps track of the hold."""

    verb = "grapple"
    inflicts = (Effect("engaged"),)
