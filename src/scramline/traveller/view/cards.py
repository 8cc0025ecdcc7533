"""One unit as a seat sees it. A secret unit shows where it stands and what it does, and none of its figures."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from scramline.game import Sight, fold, quote
from scramline.game.commands import keywords_of
from scramline.traveller.model.fields import HITS
from scramline.traveller.model.ranges import apart, in_contact, range_between, range_name
from scramline.traveller.model.state import (
    CHARACTERISTICS,
    DAY,
    HOUR,
    RESULTS,
    SHORT_NAMES,
    Combatant,
    Hit,
    TravellerWorld,
)
from scramline.traveller.model.weapons import BOOK_4
from scramline.traveller.model.words import counted, span
from scramline.traveller.rules.damage import table_for
from scramline.traveller.rules.fire import Fire, refusals_to_aim, refusals_to_catch, unusable
from scramline.traveller.rules.maintenance import in_service, window_in
from scramline.traveller.rules.movement import Close, Move, move_cost
from scramline.traveller.rules.power import affordable, hourly, lasts, price
from scramline.traveller.rules.travel import km_left
from scramline.traveller.rules.wounds import wounds_of

KEYWORDS = [word for phrase in keywords_of(Fire) for word in phrase.split()]
POWERS_OFFERED = 10
EVEN_CHANCE = 7  # what 2D reaches more often than not
DAMAGE = {
    "breach": ("Breach",), "fuel": ("Tank hit", "Tank hit twice", "Tank wrecked"),
    "gun": ("Gun damaged", "Gun disabled"), "hatch": ("Hatch jammed",), "lights": ("Lights out",),
    "motor": ("Half speed", "Immobile"), "power": ("Plant damaged", "Plant disabled"), "visor": ("Visor broken",),
}  # fmt: skip


class Chip(NamedTuple):
    words: str
    tone: str
    tip: str


MOVES = {
    "moved": Chip("Moved", "accent", "It has had its move this round."),
    "ran": Chip("Ran", "accent", "It ran, and so does not fire this round."),
    "evaded": Chip("Evading", "accent", "It is harder to hit this round, and does not fire."),
}


class Gauge(NamedTuple):
    label: str
    value: int
    most: int

    @property
    def tone(self) -> str:
        return "bad" if self.value * 5 <= self.most else "warn" if self.value * 2 <= self.most else ""


class Arm(NamedTuple):
    name: str
    word: str  # as a line has it
    powered: bool
    note: str
    usable: bool


class Step(NamedTuple):
    line: str
    bands: int
    pp: int


class Aim(NamedTuple):
    """A unit that could be fired at."""

    card: "UnitCard"
    enemy: bool
    where: str
    reachable: bool
    neighbours: list["UnitCard"]
    contact: str  # the line that makes contact with it, from its own band


class UnitCard:
    def __init__(self, world: TravellerWorld, unit: Combatant, sight: Sight) -> None:
        self._world, self._unit, self._sight = world, unit, sight
        self.id, self.name, self.word, self.band = unit.id, unit.name, quote(unit.name, KEYWORDS), unit.band
        self.is_mech, self.beaten, self.destroyed = unit.is_mech, unit.beaten, unit.destroyed
        self.shown = sight.shows(unit.name)

    def _shows(self, field: str) -> bool:
        return self._sight.shows(self.name, field)

    @cached_property
    def hits(self) -> tuple[tuple[str, int], ...]:
        return tuple((result, self._unit.hits(result) * self._shows(f"{result}_hits")) for result in RESULTS)

    @cached_property
    def gauges(self) -> tuple[Gauge, ...]:
        unit = self._unit
        found = [("pp", Gauge("pp", unit.pp, unit.sheet.max_pp))] if unit.is_mech else self._body()
        found += [("ammo", Gauge("Ammo", unit.ammo, sum(unit.full_load)))] * any(unit.full_load)
        return tuple(gauge for field, gauge in found if self._shows(field))

    @cached_property
    def pilot(self) -> list[Gauge]:
        return [gauge for field, gauge in self._body() if self.is_mech and self._shows(field)]

    def _body(self) -> list[tuple[str, Gauge]]:
        gauges = map(Gauge, SHORT_NAMES, self._unit.body, self._unit.sheet.unwounded)
        return list(zip(CHARACTERISTICS, gauges, strict=True))

    @cached_property
    def endurance(self) -> str:
        """What its pp are good for."""
        unit, options = self._unit, self._world.options
        if not (unit.is_mech and self._shows("pp") and unit.powered):
            return ""
        if (left := lasts(unit, options)) is None:
            return "Drawing no power"
        idle = f"{left // HOUR:,} h" if left >= HOUR else span(int(left))
        return f"{idle} left at {hourly(unit, options)} pp/h, or {km_left(unit, options):,} km"

    @cached_property
    def about(self) -> str:
        """Its weapons, and a person's armour."""
        sheet = self._unit.sheet
        if not self._shows("weapon"):
            return sheet.kind.capitalize()
        worn = "" if self.is_mech or sheet.armour == "none" else f", {sheet.armour}"
        return " and ".join(weapon.name for weapon in sheet.arms) + worn

    @cached_property
    def skills(self) -> list[tuple[str, object]]:
        sheet, gunnery = self._unit.sheet, self.is_mech and self._world.options.firing_skill == "gunnery"
        found = [("gunnery", sheet.gunnery) if gunnery else ("skill", sheet.skill)]
        found += [("mechanical", sheet.mechanical)] * self.is_mech
        return [(name.capitalize(), "none" if n == "untrained" else n) for name, n in found if self._shows(name)]

    @cached_property
    def window(self) -> str:
        """When its next weekly maintenance is."""
        unit = self._unit
        waiting = self.is_mech and self._shows("maintenance_due") and in_service(unit)
        left = window_in(unit)
        return span(round(left / HOUR) * HOUR if left > DAY else left) if waiting and not unit.maintenance_due else ""

    @cached_property
    def km(self) -> str:
        return f"{self._unit.km:,.0f} km" if self._unit.km and self._shows("km") else ""

    @cached_property
    def pending(self) -> tuple[str, ...]:
        return tuple(_pending(hit) if self.shown else "A hit" for hit in self._unit.pending)

    @cached_property
    def chips(self) -> tuple[Chip, ...]:
        if self.destroyed:
            return (Chip("Destroyed", "bad", "Its plant has exploded, and it cannot be fired at."),)
        return (*self._doing(), *self._damage(), *self._upkeep())

    def _doing(self) -> Iterator[Chip]:
        unit = self._unit
        if unit.pending:
            yield Chip(f"{counted(len(unit.pending), 'hit')} pending", "bad", "Hits take effect at the round's end.")
        if unit.beaten:
            yield Chip("Beaten", "bad", "It is out of the fight, though it may still move if it can.")
        if not unit.conscious or (self.shown and unit.health != "unhurt"):
            words = f"Pilot {unit.health}" if self.is_mech else unit.health.capitalize()
            yield Chip(words, "warn" if unit.conscious else "bad", "With STR, DEX or END at 0, a unit does nothing.")
        if self.is_mech and not unit.powered:
            yield Chip("Unpowered", "bad", "It neither moves nor fires, and draws no life support.")
        if unit.moved:
            yield MOVES[unit.moved]
        if unit.fired:
            yield Chip("Fired", "accent", "It has had its shot this round.")
        if any(other is not unit and in_contact(unit, other) for other in self._world.present()):
            yield Chip("In contact", "accent", "It is at close range from the unit that it touches.")
        if not unit.aboard:
            yield Chip("Parked", "", "With no pilot aboard it draws no life support, and neither moves nor fires.")

    def _damage(self) -> Iterator[Chip]:
        unit = self._unit
        for result, count in self.hits:
            if not count:
                continue
            names = DAMAGE[result]
            named = count <= len(names) and (result != "gun" or len(unit.sheet.arms) == 1)
            words = names[count - 1] if named else counted(count, f"{result.capitalize()} hit")
            yield Chip(words, "bad" if count >= len(names) > 1 else "warn", HITS[result])
        if unit.small_arms and self._shows("small_arms"):
            yield Chip(f"Small arms {unit.small_arms}", "", "Each full 20 is a roll on the damage table.")

    def _upkeep(self) -> Iterator[Chip]:
        unit = self._unit
        if unit.maintenance_due and self._shows("maintenance_due"):
            yield Chip("Maintenance due", "warn", "It is missed if a fight begins or the next window opens first.")
        if unit.missed_maintenance and self._shows("missed_maintenance"):
            yield Chip(f"Neglect −{unit.missed_maintenance}", "warn", "-1 to hit for each missed maintenance window.")
        if unit.pressure_in and not unit.breach_hits and self._shows("pressurised"):
            yield Chip(f"Pressure in {span(unit.pressure_in)}", "", "Its last breach has been patched.")
        if unit.stored and self._shows("stored"):
            yield Chip("In storage", "", "It draws nothing, and no maintenance window opens.")

    # What follows is for the seat that commands it.

    @cached_property
    def can_fire(self) -> bool:
        return not any(Fire.barred(self._world, self._unit))

    @cached_property
    def moves(self) -> dict[int, Step]:
        """By the band that each would end in."""
        world, unit = self._world, self._unit
        if any(Move.barred(world, unit)):
            return {}
        allowed = [move for move in Move.examples(world, unit) if not any(move.refusals(world))]
        return {
            unit.band + move.bands: Step(str(move), move.bands, move_cost(unit, world.options, abs(move.bands)))
            for move in allowed
        }

    @cached_property
    def arms(self) -> list[Arm]:
        unit = self._unit
        found: dict[str, Arm] = {}
        for slot, weapon in enumerate(unit.sheet.arms):
            state = ("", "damaged", "disabled")[unit.weapon_hits(slot)]
            notes = [f"{weapon.wounds}D", state, "Book 4, one source" * (weapon.name in BOOK_4)]
            arm = Arm(
                weapon.name, quote(weapon.name, KEYWORDS), weapon.powered, ", ".join(filter(None, notes)),
                not unusable(unit, slot),
            )  # fmt: skip
            if weapon.name not in found or not found[weapon.name].usable:
                found[weapon.name] = arm
        return list(found.values())

    @cached_property
    def aims(self) -> list[Aim]:
        """Enemies that still stand come first."""
        world, unit = self._world, self._unit
        others = [other for other in world.present() if other is not unit and not (other.destroyed or other.dead)]
        cards = {other.id: UnitCard(world, other, self._sight) for other in others}
        spreads = any(weapon.neighbours for weapon in unit.sheet.arms)
        aims = [
            Aim(
                cards[other.id],
                fold(other.side) != fold(unit.side),
                range_name(range_between(unit, other)) + ", evading" * (other.moved == "evaded"),
                not all(any(refusals_to_aim(unit, weapon, other)) for weapon in unit.sheet.arms),
                [cards[near.id] for near in others if spreads and not any(refusals_to_catch(other, near))],
                "" if apart(unit, other) or in_contact(unit, other) else str(Close(unit=self.name, target=other.name)),
            )
            for other in others
        ]
        return sorted(aims, key=lambda aim: (not aim.enemy, aim.card.beaten, not aim.reachable))

    @cached_property
    def powers(self) -> list[tuple[int, int]]:
        """The pp that a shot is offered at, each with what it would really take."""
        most = max(1, min(POWERS_OFFERED, affordable(self._unit)))
        return [(pp, price(self._unit, pp)) for pp in range(1, most + 1) if any(arm.powered for arm in self.arms)]

    def fair_power(self, aim: Aim) -> int:
        """The least pp that makes a hit more likely than not, if the seat may know that."""
        shot = Fire(unit=self.name, target=aim.card.name)
        if not (aim.card.shown or aim.card.is_mech) or any(shot.refusals(self._world)):
            return 1
        return max(1, min(len(self.powers), 1 + shot.needs(self._world) - EVEN_CHANCE))


def _pending(hit: Hit) -> str:
    faces = hit.faces or ()
    if not hit.facing:
        return counted(wounds_of(hit).read(faces), "wound")
    table = table_for(hit)
    return f"{table.brief} {faces[0]}: {table.working(faces[0]).verdict}"
