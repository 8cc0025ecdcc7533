"""Where gear plugs into the rules. The rules call these hooks and never name an item; `gear/` fills them in."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Literal

from scramline.chance import Amount
from scramline.game import Event
from scramline.lancer.model.dice import Row, TableCheck
from scramline.lancer.model.equipment import DamageType, Gear, Weapon
from scramline.lancer.model.sheet import Sheet
from scramline.lancer.model.shots import Shot, Term
from scramline.lancer.model.state import LancerWorld, Mech, Play

RULES: list[type["GearRule"]] = []

Exemption = Literal["ram larger", "second reaction"]


class GearActed(Event, frozen=True):
    item: str
    does: str
    says = "{unit}'s {item} {does}."
    tone = "good"


@dataclass(frozen=True)
class GearRule:
    """The rules of one item. A subclass's docstring tells the table what Scramline does for it.

    Hooks run by `order`, then as the sheet lists the items. A broken item's hooks do not run.
    """

    item: Weapon | Gear

    ids: ClassVar[tuple[str, ...]] = ()
    traits: ClassVar[tuple[str, ...]] = ()  # frames share traits, which are found by the end of their ids
    order: ClassVar[int] = 0
    figures: ClassVar[Mapping[str, Any]] = {}  # what a weapon's text changes in its data
    permits: ClassVar[tuple[Exemption, ...]] = ()
    burst: ClassVar[bool] = False  # it harms whoever stands near
    remembers: ClassVar[tuple[str, ...]] = ()  # the names of the effects that it keeps on its unit
    by_hand: ClassVar[str] = ""  # the part of the item that is left to the table
    usable: ClassVar[bool] = False  # it can be `use`d though its data lists no action

    def __init_subclass__(cls) -> None:
        RULES.append(cls)

    @classmethod
    def fits(cls, item: Weapon | Gear) -> bool:
        return item.id in cls.ids or ("." in item.id and item.id.rpartition(".")[2] in cls.traits)

    def sign(self, play: Play, mech: Mech, does: str) -> None:
        play.tell(GearActed(mech.name, self.item.name, does))

    # Questions, which change nothing

    def immune(self, mech: Mech, to: str) -> bool:
        return False

    def resists(self, mech: Mech, kind: DamageType) -> bool:
        return False

    def accuracy(self, mech: Mech, kinds: Collection[str]) -> int:
        """On a roll of these kinds, such as "attack" and "melee". Below 0 it is Difficulty."""
        return 0

    def overcharge_cost(self, mech: Mech) -> Amount | None:
        return None

    def repair_cost(self, what: str) -> int | None:
        return None

    def shown(self, mech: Mech) -> Weapon | Gear:
        """The item with the figures that it has just now, for a card."""
        return self.item

    def blast(self, mech: Mech) -> Term | None:
        """What its reactor meltdown deals instead."""
        return None

    def use_barred(self, world: LancerWorld, mech: Mech) -> str:
        """Why it cannot be used now."""
        return ""

    # Replacements: true means that the usual thing does not happen

    def averts_overheating(self, play: Play, mech: Mech) -> bool:
        return False

    def averts_structure_damage(self, play: Play, mech: Mech) -> bool:
        return False

    def averts_weapon_loss(self, play: Play, mech: Mech) -> bool:
        return False

    def reroll(self, play: Play, mech: Mech, check: TableCheck, row: Row) -> Row:
        """The row that stands, after an overheating or a structure check came up on this one."""
        return row

    def aim(self, play: Play, mech: Mech, shot: Shot) -> Shot:
        return shot

    def on_hit(self, play: Play, mech: Mech, shot: Shot) -> Shot:
        """The attack has hit someone, and its damage is still to be rolled."""
        return shot

    # Moments, each of which is a step of its own

    def turn_started(self, play: Play, mech: Mech) -> None: ...
    def turn_ending(self, play: Play, mech: Mech) -> None: ...
    def moved(self, play: Play, mech: Mech) -> None: ...
    def took_heat(self, play: Play, mech: Mech) -> None: ...
    def took_damage(self, play: Play, mech: Mech, kinds: tuple[DamageType, ...]) -> None: ...
    def exceeded_heat_cap(self, play: Play, mech: Mech) -> None: ...
    def lost_stress(self, play: Play, mech: Mech) -> None: ...
    def lost_structure(self, play: Play, mech: Mech) -> None: ...
    def checked(self, play: Play, mech: Mech) -> None: ...
    def cooled(self, play: Play, mech: Mech) -> None: ...
    def stabilized(self, play: Play, mech: Mech, cooling: bool) -> None: ...
    def overcharged(self, play: Play, mech: Mech) -> None: ...
    def wrecked(self, play: Play, mech: Mech, by_damage: bool) -> None: ...
    def spent_core_power(self, play: Play, mech: Mech) -> None: ...
    def used(self, play: Play, mech: Mech) -> None:
        """This very item was activated or fired."""


@lru_cache(maxsize=1024)
def rules_of(sheet: Sheet) -> tuple[GearRule, ...]:
    found = [rule(item) for item in sheet.items for rule in RULES if rule.fits(item)]
    return tuple(sorted(found, key=lambda rule: rule.order))


@lru_cache(maxsize=4096)
def _overriding(sheet: Sheet, hook: Callable[..., Any]) -> tuple[GearRule, ...]:
    return tuple(rule for rule in rules_of(sheet) if getattr(type(rule), hook.__name__) is not hook)


def hooked(mech: Mech, hook: Callable[..., Any]) -> Sequence[GearRule]:
    """The unit's working gear that fills in a hook. With no such gear, no part of the unit is read."""
    rules = _overriding(mech.sheet, hook)
    return rules and [rule for rule in rules if rule.item.name not in mech.broken]


def permitted(mech: Mech, what: Exemption) -> bool:
    return any(what in rule.permits and rule.item.name not in mech.broken for rule in rules_of(mech.sheet))


def announce(play: Play, mech: Mech, moment: Callable[..., None], *facts: Any, only: str = "") -> None:
    """Give each item that cares, or `only` the one of that name, a step once this one has returned."""
    for rule in hooked(mech, moment):
        if only in ("", rule.item.name):
            play.then(getattr(rule, moment.__name__), mech, *facts)
