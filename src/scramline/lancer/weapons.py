"""Firing a weapon and using gear: what makes an item ready, and what each use spends."""

from collections.abc import Iterator

from msgspec import Struct, structs

from scramline.chance import Modifier
from scramline.game import Refusal, fold
from scramline.lancer.attacks import Ids, attack
from scramline.lancer.equipment import Gear, Profile, Weapon
from scramline.lancer.heat import heat_self
from scramline.lancer.hooks import GearRule, announce
from scramline.lancer.shots import Shot, Term, amount_of, read_damage
from scramline.lancer.state import Mech, Play, adding, tallied

COVER = {"": 0, "soft": 1, "hard": 2}


class Extras(Struct, frozen=True, kw_only=True):
    """What the table adds to an attack by hand."""

    profile: str = ""
    accuracy: int = 0
    cover: str = ""
    bonus: tuple[Term, ...] = ()

    def on(self, shot: Shot) -> Shot:
        called = (Modifier(self.accuracy, "called"),) if self.accuracy else ()
        return structs.replace(shot, edges=shot.edges + called, cover=COVER[self.cover]).with_bonus(*self.bonus)


def profile_of(weapon: Weapon, name: str) -> Profile:
    return next((profile for profile in weapon.profiles if fold(profile.name) == fold(name)), weapon)


def unready(mech: Mech, item: Weapon | Gear, uses: int = 1) -> Iterator[Refusal]:
    if item.name in mech.broken:
        yield Refusal(f"{mech.name}'s {item.name} is destroyed")
    if isinstance(item, Weapon) and item.name in mech.unloaded:
        yield Refusal(f"{mech.name}'s {item.name} needs a reload: Stabilize")
    if (item.limited or item.recharge) and (mech.uses_left(item) or 0) < uses:
        yield Refusal(f"{mech.name}'s {item.name} {'has no uses left' if item.limited else 'has not recharged'}")


def spend(mech: Mech, item: Weapon | Gear, uses: int = 1) -> None:
    if uses and (item.limited or item.recharge):
        mech.spent = tallied(mech.spent, item.name, min(item.limited or 1, mech.uses_spent(item) + uses))


def to_hit(mech: Mech, bonus: int = 0) -> tuple[Modifier, ...]:
    return Modifier(0 if mech.is_npc else mech.sheet.grit, "Grit"), Modifier(bonus, "weapon")


def tech_shot(mech: Mech, name: str, item: Gear | None = None) -> Shot:
    bonus = item.bonus if item and mech.is_npc else mech.stat("tech_attack") + (item.bonus if item else 0)
    edges = (Modifier(item.accuracy, item.name),) if item and item.accuracy else ()
    return Shot(name=name, kind="tech", modifiers=(Modifier(bonus, "Tech Attack"),), edges=edges)


def fire(play: Play, mech: Mech, name: str, targets: Ids, extras: Extras) -> None:
    """A weapon whose targets have all fallen to an earlier one holds its fire."""
    targets = tuple(target for target in targets if not play.world.by_id(target).destroyed)
    if mech.destroyed or not targets:
        return
    weapon = mech.sheet.weapon(name)
    profile = profile_of(weapon, extras.profile)
    spend(mech, weapon)
    if profile.loading:
        mech.unloaded = adding(mech.unloaded, name)
    shot = Shot(
        name=name,
        kind="melee" if weapon.melee else "ranged",
        weapon=True,
        modifiers=to_hit(mech, profile.bonus),
        edges=(Modifier(profile.accuracy, name),) if profile.accuracy else (),
        damage=read_damage(profile.damage),
        **{tag: getattr(profile, tag) for tag in ("reliable", "ap", "smart", "seeking", "overkill")},
    )
    play.then(attack, mech, extras.on(shot), targets)
    announce(play, mech, GearRule.used, only=name)
    heat_self(play, mech, amount_of(profile.heat))
