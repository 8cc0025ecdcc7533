"""Sheets with the effects and the items that a GM has given them."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import structs

from scramline.lancer.model.equipment import Gear, Weapon
from scramline.lancer.model.sheet import Item, Sheet

OWN_ID = "homebrew"  # of every item that a GM has made at the table


def is_published(item: Weapon | Gear) -> bool:
    """Whether other units and later imports can have the same item, which its id then tells."""
    return item.id not in ("", OWN_ID)


def edited(effects: Sequence[str], old: str, new: str) -> tuple[str, ...]:
    """With `new` in place of `old`, if that is there; with no `old`, at the end. A blank `new` takes `old` out."""
    texts = [new if text == old else text for text in effects] if old else [*effects, new]
    return tuple(dict.fromkeys(filter(None, texts)))


def rewritten(sheet: Sheet, changes: Callable[[Weapon | Gear], dict[str, Any]]) -> Sheet:
    """With these changes to the fields of each item, be it a mod or its pilot's."""

    def one(item: Item) -> Item:
        mod = {"mod": structs.replace(item.mod, **changes(item.mod))} if isinstance(item, Weapon) and item.mod else {}
        return structs.replace(item, **changes(item), **mod)

    pilot = sheet.pilot
    if pilot:
        pilot = structs.replace(pilot, weapons=tuple(map(one, pilot.weapons)), gear=tuple(map(one, pilot.gear)))
    return structs.replace(sheet, weapons=tuple(map(one, sheet.weapons)), gear=tuple(map(one, sheet.gear)), pilot=pilot)


def all_items(sheet: Sheet) -> tuple[Weapon | Gear, ...]:
    """With those that its pilot carries."""
    return (*sheet.items, *sheet.pilot.weapons, *sheet.pilot.gear) if sheet.pilot else sheet.items


def with_homebrew_of(old: Sheet, new: Sheet) -> Sheet:
    """A new build keeps the GM's own items. An item keeps its effects if they are `custom`, or if it brings none."""
    before = {(item.id, item.name): item for item in all_items(old)}

    def kept(item: Weapon | Gear) -> dict[str, Any]:
        was = before.get((item.id, item.name))
        return {"effects": was.effects, "custom": was.custom} if was and (was.custom or not item.effects) else {}

    new = rewritten(new, kept)
    weapons, gear = (tuple(item for item in items if item.id == OWN_ID) for items in (old.weapons, old.gear))
    return structs.replace(new, weapons=new.weapons + weapons, gear=new.gear + gear)
