"""How boldly the computer plays a unit."""

from typing import Annotated, Literal, NamedTuple, get_args

from scramline.game import OneOf

Temper = Literal["steady", "reckless", "careful", "holds its ground"]
TemperArgument = Annotated[str, OneOf(get_args(Temper), help="For this once, in the place of the unit's own")]
TEMPER_HELP = "How `auto` plays it"


class Leanings(NamedTuple):
    caution: float  # what harm that it may take counts for, where harm that it deals counts 1
    thrift: float  # likewise for heat and power
    moves: bool = True


LEANINGS: dict[str, Leanings] = {
    "steady": Leanings(0.5, 1),
    "reckless": Leanings(0, 0.4),
    "careful": Leanings(1.5, 1.7),
    "holds its ground": Leanings(0.5, 1, moves=False),
}
