"""Attacks with weapons."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import structs

from scramline.game import Refusal, Risk, Targets
from scramline.lancer.actions import Action
from scramline.lancer.commands.aiming import (
    NO_HEAT,
    PROFILE,
    WEAPONS,
    Accuracy,
    Bonus,
    Cover,
    Difficulty,
    OwnHeat,
    first_enemy,
    untargetable,
)
from scramline.lancer.commands.risks import attack_risks
from scramline.lancer.equipment import Weapon, by_mount
from scramline.lancer.heat import heat_self
from scramline.lancer.state import Fight, Mech, Play
from scramline.lancer.weapons import Extras, fire, profile_of, unready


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
        extra = sum(len(group) > 1 and any(w.size == "auxiliary" for w in group) for group in by_mount(weapons))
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
