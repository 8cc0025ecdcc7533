"""The weapon tables, and the form for a row of the referee's own."""

from typing import NamedTuple

from scramline.traveller.model.sheet import Options
from scramline.traveller.model.weapons import ARMOURS, BOOK_1, BOOK_4, MECH_WEAPONS, ONE_SOURCE, RANGES, Weapon, mounted
from scramline.traveller.rules.weapon_rows import RemoveWeapon

BLANK = Weapon("", (0, 0, 0, 0, 0, 0, 0), (0, 0, 0, 0, 0), 4)


class Row(NamedTuple):
    weapon: Weapon

    @property
    def traits(self) -> str:
        weapon = self.weapon
        flags = {
            "automatic": weapon.automatic,
            "scatter": weapon.scatter,
            "anti-armour": weapon.anti_armour,
            "powered": weapon.powered,
            f"{weapon.rounds} rounds": weapon.rounds,
        }
        traits = [trait for trait, applies in flags.items() if applies]
        if weapon.dex:
            traits.append("DEX ≤{}: {:+}, ≥{}: {:+}".format(*weapon.dex))
        return ", ".join(traits)

    @property
    def removal(self) -> str:
        return str(RemoveWeapon(name=self.weapon.name))


class Shelf(NamedTuple):
    title: str
    note: str
    rows: list[Row]
    own: bool = False


class WeaponTables:
    armours, ranges, blank = ARMOURS, RANGES, BLANK

    def __init__(self, options: Options) -> None:
        self.own = {weapon.name: Row(weapon) for weapon in options.weapons}
        on_mechs = [Row(weapon) for weapon in map(mounted, BOOK_4.values()) if weapon.powered]
        self.shelves = [
            Shelf("The referee's own", "", list(self.own.values()), own=True),
            Shelf("Mech weapons", "", list(map(Row, MECH_WEAPONS.values()))),
            Shelf("Small arms", "Book 1 figures", list(map(Row, BOOK_1.values()))),
            Shelf("Anti-armour", ONE_SOURCE, list(map(Row, BOOK_4.values()))),
            Shelf("The same, on a mech", ONE_SOURCE, on_mechs),
        ]
