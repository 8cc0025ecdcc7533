"""Where the figures of frames, gear and NPCs are found: the user's packs, then the catalogue."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from scramline.compcon import words
from scramline.compcon.node import Node, parse
from scramline.compcon.packs import KINDS, Pack
from scramline.errors import unknown


@cache
def _catalogue() -> tuple[Pack, list[str]]:
    lists = parse(Path(__file__).with_name("catalogue.json").read_bytes()).value
    pack = Pack("catalogue")
    for kind in KINDS:
        pack.items[kind] = {item["id"]: Node(item, item["name"]) for item in lists.get(kind, ())}
    return pack, list(lists["packs"].values())


class Content:
    """Of two packs with one id, the later wins. An official pack adds its text to the catalogue's figures."""

    def __init__(self, packs: Sequence[Pack] = ()) -> None:
        catalogue, official = _catalogue()
        self.packs = list(packs)
        self._pack_names = {words.key(name) for name in [*official, *(pack.name for pack in packs)]}
        self._items = {
            kind: {item_id: item for pack in (catalogue, *packs) for item_id, item in pack.items[kind].items()}
            for kind in KINDS
        }
        self._by_name: dict[str, dict[str, Node]] = {}

    def all(self, kind: str) -> list[Node]:
        return list(self._items[kind].values())

    def get(self, kind: str, item_id: str) -> Node:
        return self._items[kind].get(item_id, Node())

    def behind(self, kind: str, reference: Node) -> Node:
        """The item that a save refers to. A v3 save carries it along, which makes the result the same anywhere."""
        for carried in (reference["data"], reference):
            if carried["name"].text or (carried["type"].text and carried is not reference):
                return Node(carried.value | {"id": reference.id or carried.id}, carried.path)
        return self.get(kind, reference.id)

    def find(self, kind: str, typed: str) -> Node:
        """The item with this id or name. Homebrew never takes a name from the catalogue."""
        if kind not in self._by_name:
            self._by_name[kind] = {words.key(item["name"].text): item for item in reversed(self.all(kind))}
            self._by_name[kind].pop("", None)
        return self.get(kind, typed.strip().lower()) or self.get(kind, typed) or self._named(kind, typed)

    def _named(self, kind: str, typed: str) -> Node:
        return self._by_name[kind].get(words.key(typed), Node())

    def need(self, kind: str, typed: str, what: str) -> Node:
        if found := self.find(kind, typed):
            return found
        raise unknown(what, typed, self.names([kind]))

    def names(self, kinds: Iterable[str]) -> list[str]:
        return sorted({words.name(item["name"].text) for kind in kinds for item in self.all(kind)}, key=str.casefold)

    def lacking(self, brews: Node) -> list[str]:
        """Of the packs that a save asks for, those that are not here."""
        asked = (brew.text or brew["LcpName"].text for brew in brews)
        return list(dict.fromkeys(name[:100] for name in asked if name and words.key(name) not in self._pack_names))
