"""Weapons are rows of data: the two of the mech rules, those of the books, and the referee's own."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, convert, structs

from scramline import limits
from scramline.traveller.model.books import FIGURES

ARMOURS = ("none", "jack", "mesh", "cloth", "reflec", "ablat", "combat")
COUNTS_AS = {"battle dress": "combat", "vacc suit": "cloth"}
RANGES = ("close", "short", "medium", "long", "very long")
CLOSE, SHORT, MEDIUM, LONG, VERY_LONG = range(len(RANGES))

MOST_DM, MOST_ROUNDS = 99, 1000
DM = Annotated[int, Meta(ge=-MOST_DM, le=MOST_DM)]
RangeDM = DM | Literal["no"]


class Weapon(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    name: str
    armour: tuple[DM, DM, DM, DM, DM, DM, DM]
    range: tuple[RangeDM, RangeDM, RangeDM, RangeDM, RangeDM]
    wounds: Annotated[int, Meta(ge=1, le=limits.DICE)]
    dex: tuple[DM, DM, DM, DM] | None = None  # at or below this, that DM; at or above this, that DM
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] = 0  # with 0, its ammunition is not counted
    automatic: bool = False
    scatter: bool = False
    anti_armour: bool = False
    powered: bool = False

    @property
    def throws(self) -> int:
        return 2 if self.automatic else 1

    @property
    def neighbours(self) -> int:
        """How many units beside the target it may also throw at."""
        return 3 if self.scatter else 2 if self.automatic else 0

    def against(self, armour: str) -> int:
        return self.armour[ARMOURS.index(COUNTS_AS.get(armour, armour))]

    def at(self, reach: int | None) -> int | None:
        """The DM at one of `RANGES`; None where it cannot fire."""
        dm = "no" if reach is None else self.range[reach]
        return dm if isinstance(dm, int) else None

    def for_dexterity(self, dexterity: int) -> int:
        if not self.dex:
            return 0
        low, penalty, high, bonus = self.dex
        return penalty if dexterity <= low else bonus if dexterity >= high else 0


def _book(name: str) -> dict[str, Weapon]:
    return {weapon: convert({"name": weapon, **row}, Weapon) for weapon, row in FIGURES[name].items()}


LASER = Weapon("laser", (4, 3, 2, 2, -6, -5, -5), (-5, -1, 2, 2, 1), 6, anti_armour=True, powered=True)
GUN = Weapon("gun", (8, 7, 1, 0, 6, 3, -1), (-10, -1, 3, 3, 0), 5, rounds=10, automatic=True, anti_armour=True)
MECH_WEAPONS = {"laser": LASER, "gun": GUN}
BOOK_1, BOOK_4 = _book("book_1"), _book("book_4")
STANDARD = MECH_WEAPONS | BOOK_1 | BOOK_4
ONE_SOURCE = "Book 4 figures, which rest on one secondary source"


def mounted(weapon: Weapon) -> Weapon:
    """The row as a mech carries it."""
    weapon = structs.replace(weapon, dex=None)
    if weapon.name not in ("pgmp", "fgmp"):
        return weapon
    # Ruling: they cannot fire at close range at all, so it is medium that gets worse.
    shifts = (0, 0, -1, 1, 1)
    dms = tuple(dm if dm == "no" else dm + shift for dm, shift in zip(weapon.range, shifts, strict=True))
    return structs.replace(weapon, range=dms, wounds=weapon.wounds + 1, powered=True)
