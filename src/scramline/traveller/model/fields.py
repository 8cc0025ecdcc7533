"""The fields of a unit, for files, `set`, conditions and JSON."""

from dataclasses import replace
from typing import Any

from scramline import limits
from scramline.game import Field, derived, part, sheet_fields
from scramline.traveller.model.sheet import MECH_KEYS, PERSON_KEYS, Sheet
from scramline.traveller.model.state import CHARACTERISTICS, SMALL_ARMS_PER_ROLL, Combatant

HITS = {
    "breach": "Each adds 1 pp an hour to life support.",
    "fuel": "The first two halve its pp; the third leaves it unpowered.",
    "gun": "The first halves the weapon's wounds, and the second disables it; and so on for each weapon.",
    "hatch": "The hatch is jammed: getting out takes Mechanical 8+.",
    "lights": "In the dark, without night vision, it is at half speed and takes the penalty to hit.",
    "motor": "The first halves its speed; the second stops it.",
    "power": "The first doubles every pp cost; the second leaves it unpowered.",
    "visor": "-2 to hit. Later hits are Breaches.",
}


def _mech(unit: Combatant) -> bool:
    return unit.is_mech


def _on_sheet(field: Field[Any]) -> Field[Any]:
    if field.name in MECH_KEYS:
        return replace(field, applies=_mech)
    return replace(field, applies=lambda unit: not unit.is_mech) if field.name in PERSON_KEYS else field


def _hits(result: str) -> Field[Any]:
    def bounds(unit: Combatant) -> tuple[int, int]:
        return 0, limits.NUMBER if result == "breach" else unit.last_hit(result)

    return part(f"{result}_hits", int, HITS[result], bounds=bounds, applies=_mech)


def _characteristic(index: int, name: str) -> Field[Combatant]:
    def put(unit: Combatant, value: int) -> None:
        unit.body = (*unit.body[:index], value, *unit.body[index + 1 :])

    help = f"What is left of the person's or the pilot's {name}."
    return Field(name, int, help, lambda unit: unit.body[index], put, lambda unit: (0, unit.sheet.unwounded[index]))


def _load(unit: Combatant, rounds: int) -> None:
    magazines = []
    for room in unit.full_load:
        magazines.append(min(room, rounds))
        rounds -= magazines[-1]
    unit.magazines = tuple(magazines)


FIELDS: tuple[Field[Any], ...] = (
    *(_on_sheet(field) for field in sheet_fields(Sheet, public=("kind", "side")) if field.name != "arms"),
    part("band", int, "Where it stands on the line of range bands.", public=True),
    part("pp", int, "Power points left.", bounds=lambda unit: (0, unit.sheet.max_pp), applies=_mech),
    Field(
        "ammo",
        int,
        "Rounds left, in the weapons that count them.",
        lambda unit: unit.ammo,
        _load,
        lambda unit: (0, sum(unit.full_load)),
    ),
    *map(_hits, HITS),
    part(
        "small_arms",
        int,
        "Small-arms wounds towards the next roll on the damage table.",
        bounds=lambda unit: (0, SMALL_ARMS_PER_ROLL - 1),
        applies=_mech,
    ),
    part("missed_maintenance", int, "Each is -1 to hit.", bounds=lambda unit: (0, limits.NUMBER), applies=_mech),
    part("maintenance_due", bool, "A maintenance window is open.", applies=_mech),
    part("aboard", bool, "The pilot is in the mech.", applies=_mech, public=True),
    part("stored", bool, "In storage: it draws nothing, and no maintenance window opens.", applies=_mech),
    *(_characteristic(index, name) for index, name in enumerate(CHARACTERISTICS)),
    derived("hits_scored", int, "Its throws that have hit, in this fight.", on_request=True, adds_up=True),
    derived("km", float, "How far it has travelled between fights."),
    derived("pressurised", bool, "It has no breach, and has had time to repressurise.", applies=_mech),
    derived("powered", bool, "It has pp, and a tank and a plant that work.", applies=_mech, public=True),
    derived("conscious", bool, "The person or the pilot has no characteristic at 0.", public=True),
    derived("dead", bool, "The person or the pilot has all three at 0.", public=True, lasting=True),
    part("destroyed", bool, "The mech's plant has exploded.", public=True, lasting=True, headline="is destroyed"),
    derived(
        "beaten",
        bool,
        "Destroyed, unpowered, with its last weapon disabled, or with a characteristic at 0.",
        public=True,
        lasting=True,
        headline="is beaten",
    ),
)
