"""Reading a sheet, and making and refitting a unit with the pilot and the drones that come with it."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from scramline.errors import InputError, at
from scramline.game import fold
from scramline.game.values import read_value
from scramline.game.words import pick
from scramline.game.world import ENEMIES, PLAYERS
from scramline.lancer.model.equipment import FIGURE, Deployable, Gear, Weapon
from scramline.lancer.model.sheet import Kind, Pilot, Sheet
from scramline.lancer.model.shots import DAMAGE_TYPES, amount_of, read_damage
from scramline.lancer.model.state import LancerWorld, Mech, tally
from scramline.lancer.model.statuses import GIVEN
from scramline.lancer.rules.repairs import COSTS, restore

MOST_COPIES = 6  # of one deployable on the field at a time
MOST_DRONES = 20
PILOT = "pilot"
USUAL_REPAIRS = 5  # the Everest's, like the sheet's other defaults
FRAIL: dict[str, Any] = {"max_structure": 1, "max_stress": 1}
DEFAULTS: dict[Kind, dict[str, Any]] = {
    "mech": {},
    "npc": FRAIL,
    "grunt": FRAIL,
    "drone": FRAIL | {"heat_cap": 0, "activations": 0, "size": 0.5},
    "pilot": FRAIL | {"heat_cap": 0, "size": 0.5},
}


def read_sheet(table: Mapping[str, Any]) -> Sheet:
    with at("kind", field="kind"):
        kind = read_value(table.get("kind", "mech"), Kind)
    sheet: Sheet = read_value(DEFAULTS[kind] | dict(table), Sheet)
    with at("immune", field="immune"):
        immune = tuple(pick("damage type or condition", word, (*DAMAGE_TYPES, *GIVEN)) for word in sheet.immune)
    with at("overcharge_costs", field="overcharge_costs"):
        for cost in sheet.overcharge_costs:
            amount_of(cost)
    _check_items(sheet.items)
    _check_items(sheet.pilot.weapons if sheet.pilot else ())
    side = sheet.side or (PLAYERS if kind == "mech" else ENEMIES)
    weapons = tuple(structs.replace(w, mod=w.mod and structs.replace(w.mod, kind="mod")) for w in sheet.weapons)
    derived = {"tech_attack": sheet.systems}
    if kind == "mech":
        derived["max_repairs"] = USUAL_REPAIRS + max(0, sheet.hull) // 2
    missing = {name: value for name, value in derived.items() if name not in table}
    return structs.replace(sheet, immune=immune, side=side, weapons=weapons, **missing)


def _check_items(items: tuple[Weapon | Gear, ...]) -> None:
    """Dice are kept as they were written, so a mistake in them must come out now and not in mid-fight."""
    seen = set(COSTS)
    for item in items:
        key = "weapons" if isinstance(item, Weapon) else "gear"
        with at(f"{key}: {item.name}", field=key):
            if fold(item.name) in seen:
                raise InputError(f"that name is taken: number it, as in {item.name + ' 2'!r}")
            seen.add(fold(item.name))
            for figures in (item, *(item.profiles if isinstance(item, Weapon) else item.actions)):
                read_damage(figures.damage)
                amount_of(figures.heat)


def enlist(unit_id: int, name: str, sheet: Sheet) -> tuple[Mech, ...]:
    mech = _fresh(unit_id, name, sheet)
    mech.secret = mech.is_npc
    parts = enumerate(_retinue(sheet).items(), unit_id + 1)
    return (mech, *(_part(part_id, mech, role, figures) for part_id, (role, figures) in parts))


def refit(world: LancerWorld, mech: Mech, sheet: Sheet) -> None:
    before, wanted = _retinue(mech.sheet), _retinue(sheet)
    _resheet(mech, sheet)
    if mech.part_of is not None:
        return
    for part in [unit for unit in world.units if unit.part_of == mech.id]:
        role = role_of(part, mech)
        if figures := wanted.pop(role, None):
            # What the GM has set on the part itself stays, unless this change is to the same figure.
            old = before.get(role, part.sheet)
            changes = {name: value for name, value in structs.asdict(figures).items() if value != getattr(old, name)}
            _resheet(part, structs.replace(part.sheet, **changes))
        else:
            dismiss(world, part)
            world.units = tuple(unit for unit in world.units if unit is not part)
    taken = {fold(unit.name) for unit in world.units}
    for role, figures in wanted.items():
        part = _part(1 + max(unit.id for unit in world.units), mech, role, figures)
        if fold(part.name) in taken:
            raise InputError(f"{mech.name} would bring a unit called {part.name!r}, and there is one: rename it")
        world.units += (part,)


def role_of(part: Mech, owner: Mech) -> str:
    """A drone that was stored without its role is known by its name."""
    return part.role or (PILOT if part.sheet.kind == "pilot" else part.name.removeprefix(f"{owner.name} "))


def dismiss(world: LancerWorld, mech: Mech) -> None:
    if world.active == mech.id:
        world.close_turn()


def dummy(unit: Mech, defense: int) -> Mech:
    """What stands in for a secret target: it has nothing of the unit's but what every player sees."""
    figures = {"max_hp": FIGURE, "heat_cap": FIGURE, "evasion": defense, "e_defense": defense}
    stand_in = _fresh(unit.id, unit.name, read_sheet({"kind": "npc", "side": unit.side, **figures}))
    stand_in.sheet = structs.replace(stand_in.sheet, size=unit.sheet.size)
    stand_in.at, stand_in.altitude, stand_in.flipped = unit.at, unit.altitude, unit.flipped
    return stand_in


def drone_roles(item: Weapon | Gear, deployable: Deployable) -> list[str]:
    """One for each unit that stands ready for a deployable."""
    copies = min(MOST_COPIES, item.limited or 1)
    return [deployable.name, *(f"{deployable.name} {number}" for number in range(2, copies + 1))]


def _fresh(unit_id: int, name: str, sheet: Sheet) -> Mech:
    mech = Mech(id=unit_id, name=name, sheet=sheet)
    restore(mech)
    return mech


def _part(unit_id: int, owner: Mech, role: str, sheet: Sheet) -> Mech:
    part = _fresh(unit_id, f"{owner.name} {role}", sheet)
    part.part_of, part.present, part.role = owner.id, False, "" if role == PILOT else role
    return part


def _retinue(sheet: Sheet) -> dict[str, Sheet]:
    """By role. No rule can add a unit to a fight, so all that a unit may put on the field is enlisted with it."""
    shared: dict[str, Any] = {"side": sheet.side, "heat_cap": 0, **FRAIL}
    retinue = {}
    if sheet.kind == "mech":
        pilot = structs.asdict(sheet.pilot or Pilot())
        del pilot["callsign"]
        skills: dict[str, Any] = dict.fromkeys(("grit", "hull", "agility", "systems", "engineering"), sheet.grit)
        retinue[PILOT] = Sheet(kind="pilot", size=0.5, **shared, **pilot, **skills)
    drones: dict[str, tuple[str, Sheet]] = {}
    for item in sheet.items:
        for deployable in item.deployables:
            figures = {key: getattr(deployable, key) for key in ("size", "max_hp", "armor", "evasion", "e_defense")}
            for role in drone_roles(item, deployable):
                drones.setdefault(fold(role), (role, Sheet(kind="drone", activations=0, **shared, **figures)))
    drones.pop(PILOT, None)
    return retinue | dict(list(drones.values())[:MOST_DRONES])


def _resheet(mech: Mech, sheet: Sheet) -> None:
    """What was lost stays lost, so a figure that was full is full again."""
    old, mech.sheet = mech.sheet, sheet
    for part in ("hp", "structure", "stress", "repairs"):
        now, most = getattr(mech, part), getattr(sheet, f"max_{part}")
        if part == "repairs" or now:
            setattr(mech, part, max(int(part != "repairs"), min(most, now + most - getattr(old, f"max_{part}"))))
    mech.heat = min(mech.heat, sheet.heat_cap)
    mech.overcharge = min(mech.overcharge, len(sheet.overcharge_costs) - 1)
    items, weapons = {item.name for item in sheet.items}, {weapon.name for weapon in sheet.weapons}
    mech.broken = tuple(name for name in mech.broken if name in items)
    mech.unloaded = tuple(name for name in mech.unloaded if name in weapons)
    mech.spent = tuple(pair for pair in mech.spent if pair[0] in items)
    mech.attacks = tuple(attack for attack in mech.attacks if weapons.issuperset(attack.weapons))
    mech.counters = tally(sheet.first_counts | dict(mech.counters))
