"""Which mount each weapon of a typed build goes on. It matters to Skirmish, Barrage and System Trauma."""

from scramline.compcon.build import Item
from scramline.compcon.items import item_name, weapon_size
from scramline.compcon.node import Node

_BULK = {"auxiliary": 1, "main": 2, "heavy": 3, "superheavy": 3}
# The slots of each mount, snuggest first. A Flex mount with a Main weapon has no second slot.
_SLOTS = {"aux": (1,), "aux/aux": (1, 1), "main": (2,), "main/aux": (2, 1), "flex": (2, 1), "heavy": (3,)}


def seat(weapons: list[Item], frame: Node) -> list[str]:
    """Number the weapons' mounts, the bulkiest weapon first, each in the snuggest free slot. Returns notes."""
    kinds = [mount.text.lower() for mount in frame["mounts"]][:20]
    free = {number: list(_SLOTS.get(kind, (3,))) for number, kind in enumerate(kinds, 1)}
    notes = []
    for weapon in sorted(weapons, key=_bulk, reverse=True):
        bulk = _bulk(weapon)
        slots = [
            (slot, kinds[number - 1] == "flex", number) for number in free for slot in free[number] if slot >= bulk
        ]
        if not slots:
            notes.append(f"the frame has no free mount for {item_name(weapon)}, which gets one of its own")
            continue
        slot, flex, weapon.mount = min(slots)
        free[weapon.mount].remove(slot)
        if flex and bulk > 1:
            free[weapon.mount].clear()
    return notes


def _bulk(weapon: Item) -> int:
    return _BULK[weapon_size(weapon.data["mount"].text)]
