"""Fitting a unit out, and the referee's own weapon rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Annotated, Any

from msgspec import structs, to_builtins

from scramline import limits
from scramline.errors import InputError, at
from scramline.game import Argument, Command, Event, Flag, Number, Play, Refusal, Scope, Text, Words
from scramline.game.arguments import check_name
from scramline.game.values import WHOLE, whole_number
from scramline.game.words import key
from scramline.traveller.model.sheet import Options, Sheet, read_row, read_sheet
from scramline.traveller.model.state import Combatant, TravellerWorld
from scramline.traveller.model.weapons import ARMOURS, RANGES, Weapon

KEPT_BY_A_NEW_KIND = ("id", "name", "present", "hidden", "secret", "concealed", "band", "body", "wounded")


def fresh(unit_id: int, name: str, sheet: Sheet) -> Combatant:
    unit = Combatant(id=unit_id, name=name, sheet=sheet, body=sheet.unwounded)
    unit.pp = sheet.max_pp if unit.is_mech else 0
    unit.magazines = unit.full_load
    return unit


def refit(unit: Combatant, sheet: Sheet) -> None:
    """A new sheet. Wounds, spent power and spent rounds stay spent."""
    old, new = unit.sheet, fresh(unit.id, unit.name, sheet)
    lost = [full - now for full, now in zip(old.unwounded, unit.body, strict=True)]
    unit.body = tuple(max(0, full - loss) for full, loss in zip(sheet.unwounded, lost, strict=True))
    if sheet.kind != old.kind:
        for part in fields(new):
            if part.name not in KEPT_BY_A_NEW_KIND:
                setattr(unit, part.name, getattr(new, part.name))
        return
    left = {(slot, weapon.name): unit.magazines[slot] for slot, weapon in enumerate(old.arms) if weapon.rounds}
    unit.magazines = tuple(min(w.rounds, left.get((slot, w.name), w.rounds)) for slot, w in enumerate(sheet.arms))
    unit.pp = new.pp if unit.pp == old.max_pp else min(unit.pp, new.pp)
    unit.sheet = sheet
    unit.gun_hits = min(unit.gun_hits, unit.last_hit("gun"))


class RowName(Text):
    """Every word up to the first keyword, so that a form needs no quotes."""

    def parse(self, words: Words, scope: Scope) -> str:
        found = [words.take("a name").text]
        while words and not words.at_keyword():
            found.append(words.take("a name").text)
        return check_name(" ".join(found))


@dataclass(frozen=True)
class Figures(Argument):
    """One number for each column; with `or_no`, the word `no` may stand for one."""

    columns: tuple[str, ...]
    or_no: bool = False

    def parse(self, words: Words, scope: Scope) -> tuple[int | str, ...]:
        found: list[int | str] = []
        for column in self.columns:
            if not words or words.at_keyword():
                raise InputError(f"{len(self.columns)} figures are needed, in this order: {', '.join(self.columns)}")
            with at(column):
                found.append("no" if self.or_no and words.skip("no") else whole_number(words.match(WHOLE, ""), -99, 99))
        return tuple(found)

    def write(self, value: tuple[int | str, ...], keywords: Iterable[str]) -> str:
        return " ".join(map(str, value))

    def usage(self) -> str:
        return f"{self.keyword} {' '.join('N' * len(self.columns))}"


class RowWritten(Event, frozen=True):
    weapon: str
    says = "The referee writes a weapon row for the {weapon}."


class AddWeapon(Command[TravellerWorld], frozen=True, kw_only=True):
    """Add a weapon row of the referee's own, or rewrite one. Units may then carry it."""

    verb = "add weapon"
    subject = "none"
    gm_only = True
    name: Annotated[str, RowName()]
    armour: Annotated[tuple[Any, ...], Figures(ARMOURS, keyword="armour", help=f"DMs for {', '.join(ARMOURS)}.")]
    range: Annotated[
        tuple[Any, ...], Figures(RANGES, or_no=True, keyword="range", help=f"DMs or `no` for {', '.join(RANGES)}.")
    ]
    wounds: Annotated[int, Number(1, limits.DICE, keyword="wounds", help="How many dice.")]
    dex: Annotated[
        tuple[Any, ...] | None,
        Figures(("low DEX", "its DM", "high DEX", "its DM"), keyword="dex", help="Such as 6 -2 10 +1."),
    ] = None
    rounds: Annotated[int, Number(0, 1000, keyword="rounds", help="Of ammunition, if that is counted.")] = 0
    automatic: Annotated[bool, Flag(keyword="automatic", help="Two throws, and two neighbours.")] = False
    scatter: Annotated[bool, Flag(keyword="scatter", help="Three neighbours, like a shotgun.")] = False
    anti_armour: Annotated[bool, Flag(keyword="anti-armour", help="Each hit rolls on the damage table.")] = False
    powered: Annotated[bool, Flag(keyword="powered", help="It takes pp, like the laser.")] = False

    def row(self) -> Weapon:
        return read_row(self.name, {name: getattr(self, name) for name in Weapon.__struct_fields__})

    def armed(self, world: TravellerWorld) -> tuple[Options, list[tuple[Combatant, Sheet]]]:
        """The options with this row, and new sheets for those who carry the row that it replaces."""
        name = key(self.name)
        others = [weapon for weapon in world.options.weapons if key(weapon.name) != name]
        if len(others) >= limits.UNITS:
            raise InputError(f"too many rows: a table may have {limits.UNITS}")
        options = structs.replace(world.options, weapons=(*others, self.row()))
        carriers = [unit for unit in world.units if any(key(weapon.name) == name for weapon in unit.sheet.arms)]
        return options, [(unit, read_sheet(options, to_builtins(unit.sheet))) for unit in carriers]

    def refusals(self, world: TravellerWorld) -> Iterator[Refusal]:
        try:
            self.armed(world)
        except InputError as error:
            yield Refusal(str(error), firm=True)

    def apply(self, play: Play[TravellerWorld]) -> None:
        play.world.options, sheets = self.armed(play.world)
        for unit, sheet in sheets:
            refit(unit, sheet)
        play.tell(RowWritten("", self.name))
