"""Dice: their notation, and rolls that say how their faces are read."""

from scramline.chance.amount import Amount
from scramline.chance.pools import Best, Faces, Pool, Sum, Ways, convolve, ways_of
from scramline.chance.rolls import Modified, Modifier, Roll, Throw, Total, Working

__all__ = [
    "Amount", "Best", "Faces", "Modified", "Modifier", "Pool", "Roll", "Sum", "Throw", "Total", "Ways", "Working",
    "convolve", "ways_of",
]  # fmt: skip
