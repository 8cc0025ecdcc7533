"""The games, each imported only when it is asked for."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from scramline.game import Game, World
from scramline.game.words import key, pick

AnyGame = Game[Any, Any]
AnyWorld = World[Any]
GAMES = ("lancer", "traveller")
# For each game whose units may come from elsewhere: the package whose `expand` writes them out in full.
SOURCES = {"lancer": "scramline.compcon"}
REBUILDING_KEYS = ("import", "frame", "class")
ITEM_KEYS = ("weapons", "gear")
SOURCE_KEYS = (*REBUILDING_KEYS, *ITEM_KEYS)


def game_named(name: str) -> AnyGame:
    game: AnyGame = import_module(f"scramline.{pick('game', name, GAMES)}").GAME
    return game


def expand(game: AnyGame, table: Mapping[str, Any], folder: Path | None) -> tuple[Mapping[str, Any], list[str]]:
    """A unit's table with whatever it imports written out, and notes on that. With no folder, no file may be read."""
    lowered = {key(str(name)): value for name, value in table.items()}
    if game.name not in SOURCES or len(lowered) < len(table) or not any(name in lowered for name in SOURCE_KEYS):
        return table, []
    expanded: tuple[Mapping[str, Any], list[str]] = import_module(SOURCES[game.name]).expand(lowered, folder)
    return expanded
