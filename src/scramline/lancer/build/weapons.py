"""Bonuses to a weapon's attack roll, Accuracy, damage and range."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from msgspec import structs

from scramline.lancer.build.bonuses import (
    WEAPON_ACCURACY,
    WEAPON_ATTACK,
    WEAPON_DAMAGE,
    WEAPON_RANGE,
    Bonus,
    WeaponFilter,
)
from scramline.lancer.model.equipment import Profile, Weapon
from scramline.lancer.model.shots import read_damage

AnyProfile = TypeVar("AnyProfile", bound=Profile)


def matches(only: WeaponFilter, weapon: Weapon, types: Collection[str]) -> bool:
    """Whether a weapon with these types is of a type and a size that the filter allows."""
    return _allows(only.types, types) and _allows(only.sizes, [weapon.size])


def with_bonuses(weapon: Weapon, types: Collection[str], bonuses: Iterable[Bonus]) -> Weapon:
    for bonus in bonuses:
        if matches(bonus.only, weapon, types):
            profiles = tuple(_with_bonus(profile, bonus) for profile in weapon.profiles)
            weapon = structs.replace(_with_bonus(weapon, bonus), profiles=profiles)
    return weapon


def _with_bonus(profile: AnyProfile, bonus: Bonus) -> AnyProfile:
    only, amount = bonus.only, int(bonus.amount)
    terms = list(read_damage(profile.damage))
    reaches = [reach.partition(" ")[::2] for reach in profile.range.split(", ") if reach]
    if not _allows(only.damage_types, [term.type for term in terms]) or not _allows(only.range_types, dict(reaches)):
        return profile
    if bonus.target == WEAPON_ATTACK:
        return structs.replace(profile, bonus=profile.bonus + amount)
    if bonus.target == WEAPON_ACCURACY:
        return structs.replace(profile, accuracy=profile.accuracy + amount)
    if bonus.target == WEAPON_RANGE:
        longer = only.range_types or {"range"}
        written = (
            f"{kind} {max(0, int(spaces) + amount) if kind in longer and spaces.isdecimal() else spaces}"
            for kind, spaces in reaches
        )
        return structs.replace(profile, range=", ".join(written))
    assert bonus.target == WEAPON_DAMAGE
    for index, term in enumerate(terms):
        if _allows(only.damage_types, [term.type]):  # a hit gains it once, however many types it deals
            more = term.amount.bonus + amount
            raised = structs.replace(term.amount, bonus=more if term.amount.count else max(0, more))
            terms[index] = structs.replace(term, amount=raised)
            break
    return structs.replace(profile, damage=", ".join(map(str, terms)))


def _allows(allowed: frozenset[str], found: Iterable[str]) -> bool:
    return not allowed or not allowed.isdisjoint(found)
