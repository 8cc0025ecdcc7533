"""Reads the figures of Book 1 and Book 4, which have a file and a licence of their own."""

import tomllib
from pathlib import Path

from msgspec import Struct, convert


class Combat(Struct, frozen=True):
    to_hit: int
    untrained: int
    cover: int
    dim: int
    dark: int
    neighbour: int
    furthest_band: tuple[int, ...]
    evasion: tuple[int, ...]


FIGURES = tomllib.loads((Path(__file__).parents[1] / "books.toml").read_text(encoding="utf-8"))
COMBAT = convert(FIGURES["combat"], Combat)
