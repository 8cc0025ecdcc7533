"""Writes docs/reference-GAME.md from each game's own declarations: `make reference`."""

import inspect
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import gear_reference
import msgspec
from msgspec import inspect as types

from scramline.game.commands import parameters
from scramline.game.fields import describe
from scramline.game.values import type_of
from scramline.scenario.games import GAMES, AnyGame, game_named

DOCS = Path(__file__).parent.parent / "docs"


def values(kind: types.Type, tables: list[type]) -> str:
    """What may be written for a type. Tables that it holds are added to `tables`."""
    match kind:
        case types.Metadata():
            return values(kind.type, tables)
        case types.UnionType():
            return " or ".join(values(option, tables) for option in kind.types)
        case types.LiteralType():
            return ", ".join(f"`{value}`" for value in kind.values)
        case types.IntType() | types.FloatType():
            return "a number" if kind.ge is None or kind.le is None else f"{kind.ge:,} to {kind.le:,}"
        case types.VarTupleType():
            return f"a list: {values(kind.item_type, tables)}"
        case types.TupleType():
            return "[" + ", ".join(values(item, tables) for item in kind.item_types) + "]"
        case types.StructType():
            tables += [kind.cls] * (kind.cls not in tables)
            return f"[{kind.cls.__name__}](#{kind.cls.__name__.lower()})"
    return {types.BoolType: "true or false", types.NoneType: "none"}.get(type(kind), "text")


def table(title: str, header: Iterable[str], rows: Iterable[Iterable[str]]) -> Iterator[str]:
    header = list(header)
    yield f"\n## {title}\n"
    for row in [header, ["---"] * len(header), *rows]:
        yield "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in row) + " |"


def keys(struct: Any, tables: list[type]) -> Iterator[list[str]]:
    for field in msgspec.structs.fields(struct):
        empty = field.default in (None, "", (), msgspec.NODEFAULT)
        default = "needed" if field.required else "" if empty else f"`{msgspec.json.encode(field.default).decode()}`"
        yield [f"`{field.encode_name}`", values(type_of(field.type), tables), default, describe(field.type)]


def commands(game: AnyGame) -> Iterator[list[str]]:
    for kind in game.commands:
        helps = [f"`{p.argument.usage()}`: {p.argument.help}" for p in parameters(kind) if p.argument.help]
        yield [f"`{kind.usage()}`", "<br>".join([inspect.getdoc(kind) or "", *helps])]


def page(game: AnyGame) -> str:
    tables: list[type] = []
    header = ("key", "values", "default", "meaning")
    state = [field for field in game.fields.values() if not field.on_sheet]
    lines = [
        f"# {game.title} reference\n",
        f"Written by `make reference` from the code. [scenarios.md](scenarios.md) explains files and lines, and "
        f"[{game.name}.md]({game.name}.md) has the rulings.",
        *table("Commands", ("line", "what it does"), commands(game)),
        *table("Options", header, keys(game.options_type, tables)),
        *table("The sheet", header, keys(game.sheet_type, tables)),
    ]
    for title, settable in (("State that a file or `set` can give", True), ("State that is only reported", False)):
        rows = [[f"`{f.name}`", values(type_of(f.kind), tables), f.help] for f in state if f.settable == settable]
        lines += table(title, ("field", "values", "meaning"), rows)
    for struct in tables:
        lines += table(struct.__name__, header, keys(struct, tables))
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else DOCS
    for name in GAMES:
        (folder / f"reference-{name}.md").write_text(page(game_named(name)), encoding="utf-8", newline="\n")
    (folder / "reference-gear.md").write_text(gear_reference.page(), encoding="utf-8", newline="\n")
