"""What does not change in a fight: the table's options, and each unit's sheet."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from scramline import limits
from scramline.errors import InputError, at
from scramline.game.arguments import check_name
from scramline.game.values import read_keys, read_value
from scramline.game.words import fold, key, pick
from scramline.tactics.tempers import TEMPER_HELP, Temper
from scramline.traveller.model.books import COMBAT
from scramline.traveller.model.weapons import BOOK_4, MECH_WEAPONS, MOST_DM, ONE_SOURCE, STANDARD, Weapon, mounted

Skill = Annotated[int, Meta(ge=0, le=20)] | Literal["untrained"]
Armour = Literal["none", "jack", "mesh", "cloth", "reflec", "ablat", "combat", "battle dress", "vacc suit"]
MECH_KEYS = ("extra_weapons", "gunnery", "max_pp", "tons", "height", "crew")
PERSON_KEYS = ("armour", "armour_dm", "fixed_mount")
WOUND_DICE = re.compile(r"(\d{1,9})\s*(?:d6?)?", re.IGNORECASE)
ARMOUR_WITH_DM = re.compile(r"(.*\w)\s*([-+]\s*\d+)")
WEAPON_HELP = (
    f"A mech's is `laser` unless named; a person needs one. One of the referee's own rows, or: {', '.join(STANDARD)}. "
    f"The last {len(BOOK_4)} are {ONE_SOURCE}."
)


class Options(Struct, frozen=True, cache_hash=True):
    dark: Annotated[bool, Meta(description="It is night: a unit with no lights or night vision suffers.")] = False
    dim: Annotated[bool, Meta(description="The light is dim: a smaller penalty to hit, and none to speed.")] = False
    climate: Annotated[int, Meta(ge=0, le=100, description="Extra pp an hour of life support, for heat or cold.")] = 0
    firing_skill: Annotated[Literal["vehicle", "gunnery"], Meta(description="The skill a mech fires with.")] = "vehicle"
    lifting_gear: Annotated[bool, Meta(description="There is lifting gear at hand, so guns can be reloaded.")] = True
    fuel_minutes: Annotated[int, Meta(ge=1, le=10_000, description="Minutes to fill a tank with ship's fuel.")] = 15
    water_pp: Annotated[int, Meta(ge=1, le=10_000, description="The pp that an hour of taking on water gives.")] = 10
    ice_pp: Annotated[int, Meta(ge=1, le=10_000, description="The pp that an hour of taking on ice gives.")] = 5
    repair_minutes: Annotated[int, Meta(ge=1, le=10_000, description="Minutes for one try at a repair.")] = 60
    weapons: Annotated[tuple[Weapon, ...], Meta(description="The referee's own weapon rows.")] = ()

    @property
    def rows(self) -> dict[str, Weapon]:
        return STANDARD | {weapon.name: weapon for weapon in self.weapons}


class Sheet(Struct, frozen=True, cache_hash=True):
    kind: Annotated[Literal["mech", "person"], Meta(description="A mech with its pilot, or a person on foot.")] = "mech"
    side: Annotated[
        str, Meta(max_length=limits.NAME_LENGTH, description="Who it fights for. With none, it is a side of its own.")
    ] = ""
    weapon: Annotated[str, Meta(description=WEAPON_HELP)] = ""
    extra_weapons: Annotated[
        tuple[str, ...], Meta(max_length=9, description="More weapons. One fires a round; Gun hits take them in order.")
    ] = ()
    skill: Annotated[Skill, Meta(description="Vehicle (Mech), or a person's weapon skill; or `untrained`.")] = 0
    gunnery: Annotated[Skill, Meta(description="Used to fire if the option `firing_skill` says so.")] = 0
    mechanical: Annotated[Skill, Meta(description="For maintenance, repairs and a jammed hatch.")] = 0
    upp: Annotated[str, Meta(description="The person's or the pilot's six characteristics, such as 7A7777.")] = "777777"
    armour: Annotated[Armour, Meta(description="What a person wears.")] = "none"
    armour_dm: Annotated[
        int, Meta(ge=-MOST_DM, le=MOST_DM, description="Added to each throw at the wearer: 1 for cloth +1.")
    ] = 0
    night_vision: Annotated[bool, Meta(description="It ignores dim light and darkness.")] = False
    fixed_mount: Annotated[
        bool, Meta(description="The person's weapon is on a mount with a fixed power supply, as a mech's must be.")
    ] = False
    max_pp: Annotated[int, Meta(ge=1, le=10_000, description="Power points in a full tank.")] = 50
    tons: Annotated[float, Meta(ge=0, description="Its weight. No rule depends on it.")] = 10.0
    height: Annotated[float, Meta(ge=0, description="In metres. No rule depends on it.")] = 4.5
    crew: Annotated[int, Meta(ge=1, le=100, description="Its seats. The rules follow only the pilot.")] = 1
    temper: Annotated[Temper, Meta(description=f"{TEMPER_HELP}.")] = "steady"
    arms: tuple[Weapon, ...] = ()  # the rows of its weapons, so that a stored unit keeps its figures

    @property
    def worn(self) -> str:
        """What it counts as wearing, with any DM: "cloth +1"."""
        armour = "combat" if self.kind == "mech" else self.armour
        name = {"none": "no armour", "combat": "combat armour"}.get(armour, armour)
        return f"{name} {self.armour_dm:+}" if self.armour_dm else name

    @property
    def unwounded(self) -> tuple[int, ...]:
        """STR, DEX and END."""
        return tuple(int(digit, 16) for digit in self.upp[:3])


def level(skill: Skill) -> int:
    return COMBAT.untrained if skill == "untrained" else skill


def read_options(table: Mapping[str, Any]) -> Options:
    table = read_keys(table, Options.__struct_fields__)
    rows = table.pop("weapons", ())
    with at("weapons", field="weapons"):
        if isinstance(rows, Mapping):
            named = list(rows.items())
        elif isinstance(rows, list | tuple) and all(isinstance(row, Mapping) for row in rows):
            named = [(row.get("name", ""), row) for row in rows]
        else:
            raise InputError("expected a table for each row: write [options.weapons.NAME], or use `add weapon`")
        if len(named) > limits.UNITS:
            raise InputError(f"too many rows: a table may have {limits.UNITS}")
        weapons: dict[str, Weapon] = {}
        for name, row in named:
            weapon = read_row(str(name), row)
            if weapons.setdefault(key(weapon.name), weapon) is not weapon:
                raise InputError(f"{weapon.name} is given twice: keep one")
    options: Options = read_value(table, Options)
    return structs.replace(options, weapons=tuple(weapons.values()))


def read_row(name: str, row: object) -> Weapon:
    with at(name[: limits.NAME_LENGTH]):
        table = read_keys(row, Weapon.__struct_fields__) | {"name": check_name(name)}
        if key(name) in map(key, STANDARD):
            raise InputError("a standard weapon has this name: give the row another", field="name")
        if dice := WOUND_DICE.fullmatch(str(table.get("wounds")).strip()):
            table["wounds"] = dice[1]
        weapon: Weapon = read_value(table, Weapon)
        if all(dm == "no" for dm in weapon.range):
            raise InputError("it cannot fire at any range: give a DM for one", field="range")
        return weapon


def read_sheet(options: Options, table: Mapping[str, Any]) -> Sheet:
    table = {name: value for name, value in table.items() if name != "arms"}
    if isinstance(listed := table.get("weapon"), list | tuple) and listed:
        table |= {"weapon": listed[0], "extra_weapons": listed[1:]}
    sheet: Sheet = read_value(table | _armour_and_dm(table.get("armour")), Sheet)
    mech, blank = sheet.kind == "mech", Sheet()
    for name in PERSON_KEYS if mech else MECH_KEYS:
        if getattr(sheet, name) not in (getattr(blank, name), "combat"):  # which is what a mech wears anyway
            raise InputError(
                f"a {sheet.kind} has no {name.replace('_', ' ')}: leave it out, or change the kind", field=name
            )
    if not re.fullmatch("[0-9A-F]{6}", upp := sheet.upp.upper()):
        raise InputError(f"{sheet.upp[:20]!r} is not a UPP: write six of 0-9 and A-F, such as 7A7777", field="upp")
    if not (mech or sheet.weapon):
        raise InputError("the weapon is missing: a person needs one, such as a rifle", field="weapon")
    with at("side", field="side"):
        side = sheet.side and check_name(sheet.side)
    arms = [_row(options, sheet, "weapon", sheet.weapon or "laser")]
    arms += [_row(options, sheet, "extra_weapons", name) for name in sheet.extra_weapons]
    first, *others = (weapon.name for weapon in arms)
    return structs.replace(sheet, side=side, upp=upp, weapon=first, extra_weapons=tuple(others), arms=tuple(arms))


def _armour_and_dm(written: object) -> dict[str, str]:
    """The two keys that "cloth +1" stands for. A line gives it as several words."""
    text = " ".join(map(str, written)) if isinstance(written, list | tuple) else str(written)
    if found := ARMOUR_WITH_DM.fullmatch(fold(text)):
        return {"armour": found[1], "armour_dm": found[2]}
    return {"armour": text} if isinstance(written, tuple) else {}


def _row(options: Options, sheet: Sheet, field: str, name: str) -> Weapon:
    with at(field, field=field):
        weapon = options.rows[pick("weapon", name, options.rows)]
        if sheet.kind == "mech":
            return mounted(weapon)
        if (weapon.name in MECH_WEAPONS or weapon.powered) and not sheet.fixed_mount:
            raise InputError(
                f"off a mech, the {weapon.name} needs a mount and a fixed power supply: "
                "give this person a fixed mount, or choose a weapon that a person can carry"
            )
        return structs.replace(weapon, powered=False)  # only a mech has pp to put into a shot
