"""A decision is explicit, as chance is. Those within a command, such as whether to Brace, are a `Choice`."""

from typing import Any, NamedTuple

from scramline.game.commands import Command


class Decision(NamedTuple):
    """Who decides what happens next, and every legal command among which they pick, each with its target."""

    side: str  # "" for the GM
    units: tuple[str, ...]  # the unit that acts, or those from which the side picks one
    options: tuple[Command[Any], ...]
