"""Sheets with the effects and the items that a GM has given them."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import structs

from scramline.lancer.model.equipment import Gear, Weapon
from scramline.lancer.model.sheet import Item, Sheet

OWN_ID = "homebrew"  # of every item that a GM has made at the table
Rewrite = Callable[[Weapon | Gear], tuple[str, ...]]  # gives an item's effects as they are to be


def is_published(item: Weapon | Gear) -> bool:
    """Whether other units and later imports can have the same item, which its id then tells."""
    return item.id not in ("", OWN_ID)


def edited(effects: Sequence[str], old: str, new: str) -> tuple[str, ...]:
    """With `new` in place of `old`, or at the end. Either may be blank."""
    swapped = [new if text == old else text for text in effects]
    return tuple(dict.fromkeys(filter(None, [*swapped, new])))


def rewritten(sheet: Sheet, rewrite: Rewrite) -> Sheet:
    def one(item: Item) -> Item:
        if isinstance(item, Weapon) and item.mod:
            return structs.replace(
                item, effects=rewrite(item), mod=structs.replace(item.mod, effects=rewrite(item.mod))
            )
        return structs.replace(item, effects=rewrite(item))

    pilot = sheet.pilot
    if pilot:
        pilot = structs.replace(pilot, weapons=tuple(map(one, pilot.weapons)), gear=tuple(map(one, pilot.gear)))
    return structs.replace(sheet, weapons=tuple(map(one, sheet.weapons)), gear=tuple(map(one, sheet.gear)), pilot=pilot)


def with_effects(sheet: Sheet, by_id: Mapping[str, Sequence[str]]) -> Sheet:
    return rewritten(sheet, lambda item: tuple(dict.fromkeys([*item.effects, *by_id.get(item.id, ())])))


def all_items(sheet: Sheet) -> tuple[Weapon | Gear, ...]:
    """With those that its pilot carries."""
    return (*sheet.items, *sheet.pilot.weapons, *sheet.pilot.gear) if sheet.pilot else sheet.items


def with_homebrew_of(old: Sheet, new: Sheet) -> Sheet:
    """A new build keeps the GM's own items, and the GM's effects on the items that it still has."""
    published = (item for item in all_items(old) if is_published(item) and item.effects)
    new = with_effects(new, {i.id: [text for text in i.effects if text not in i.from_pack] for i in published})
    weapons, gear = (tuple(item for item in items if item.id == OWN_ID) for items in (old.weapons, old.gear))
    return structs.replace(new, weapons=new.weapons + weapons, gear=new.gear + gear)
