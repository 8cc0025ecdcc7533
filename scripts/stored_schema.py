"""Renews tests/table/stored-schema.json: every name that is stored, with its type and its default.

python scripts/stored_schema.py           # while the format is still being added to
python scripts/stored_schema.py --final   # for a release: anything new then needs the next format
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect as types

from scramline.migrations import FORMAT
from scramline.scenario.games import GAMES, game_named
from scramline.table.export import archive
from scramline.table.store import records
from scramline.table.store.events import TableEvent

SNAPSHOT = Path(__file__).parents[1] / "tests" / "table" / "stored-schema.json"
NEEDED = "needed"
Names = Iterator[tuple[str, str]]


def schema() -> dict[str, str]:
    """By the path of stored names, in which no class's own name appears."""
    roots: dict[str, Any] = {
        "header": records.Header,
        "entry": records.Entry,
        "receipt": records.Receipt,
        "player": archive.Player,
    }
    events = {"table": TableEvent.__subclasses__()}
    for game in map(game_named, GAMES):
        roots[f"{game.name} world"], events[game.name] = game.world_type, list(game.event_types)
    for home, kinds in events.items():
        roots |= {f"{home} event {kind.__struct_config__.tag}": kind for kind in kinds}
    return dict(sorted(pair for path, kind in roots.items() for pair in _names(path, types.type_info(kind))))


def _names(path: str, kind: types.Type) -> Names:
    """Each alternative of a type is a name of its own, so that adding one changes none."""
    match kind:
        case types.Metadata():
            yield from _names(path, kind.type)
        case types.UnionType():
            for member in kind.types:
                yield from _names(path, member)
        case types.LiteralType():
            yield from ((f"{path}: {json.dumps(value)}", "") for value in kind.values)
        case types.StructType() | types.DataclassType():
            yield f"{path}: record", str(getattr(kind, "tag", None) or "")
            for place, field in enumerate(kind.fields):
                name = f"{path}.{place if getattr(kind, 'array_like', False) else field.encode_name}"
                yield name, _default(field)
                yield from _names(name, field.type)
        case types.TupleType():
            yield f"{path}: list", f"length {len(kind.item_types)}"
            for place, item in enumerate(kind.item_types):
                yield from _names(f"{path}[{place}]", item)
        case types.CollectionType():
            yield f"{path}: list", _bounds(kind)
            yield from _names(f"{path}[]", kind.item_type)
        case _:
            yield f"{path}: {type(kind).__name__.removesuffix('Type').lower()}", _bounds(kind)


def _default(field: types.Field) -> str:
    if field.required:
        return NEEDED
    if field.default is msgspec.NODEFAULT or isinstance(field.default, msgspec.Struct):
        return "has a default"
    return f"default {msgspec.json.encode(field.default).decode()}"


def _bounds(kind: types.Type) -> str:
    bounds = msgspec.structs.asdict(kind).items()
    return ", ".join(f"{name} {value}" for name, value in bounds if isinstance(value, int | float | str))


if __name__ == "__main__":
    snapshot = {"format": FORMAT, "final": "--final" in sys.argv, "names": schema()}
    SNAPSHOT.write_text(json.dumps(snapshot, indent=0) + "\n", encoding="utf-8")
