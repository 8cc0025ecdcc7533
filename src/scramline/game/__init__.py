"""What a game is made of, and all that scenarios, analysis and tables know of one. See docs/architecture.md."""

from scramline.game.arguments import (
    ENEMY,
    Argument,
    Dice,
    Duration,
    Flag,
    Group,
    Named,
    Number,
    OneOf,
    Scope,
    Target,
    Targets,
    Text,
)  # fmt: skip
from scramline.game.commands import Command, Refusal, Risk
from scramline.game.events import GM, Event, Rolled, Sight
from scramline.game.fields import Field, derived, part, sheet_fields
from scramline.game.play import Choice, Play, ignores_order, only_changes
from scramline.game.protocol import Game
from scramline.game.words import Words, fold, quote
from scramline.game.world import Unit, World

__all__ = [
    "ENEMY", "GM", "Argument", "Choice", "Command", "Dice", "Duration", "Event", "Field", "Flag", "Game", "Group",
    "Named", "Number", "OneOf", "Play", "Refusal", "Risk", "Rolled", "Scope", "Sight", "Target", "Targets", "Text",
    "Unit", "Words", "World", "derived", "fold", "ignores_order", "only_changes", "part", "quote", "sheet_fields",
]  # fmt: skip
