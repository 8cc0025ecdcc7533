"""What the computer cares about. Every worth is in points of damage to an ordinary enemy."""

from functools import lru_cache

from scramline.lancer.model.state import Mech
from scramline.lancer.tactics.appraisal import Change, Spread

USUAL_DANGER = 4.0  # the damage that an ordinary unit deals in a turn
KILL_TURNS = 1.5  # to destroy a unit is worth so many of its turns, on top of the damage
STRUCTURE = 2.5
FEW_SHOTS = 10
MARK = 1.0  # an item's lasting effect, where a trial shows only that it starts
FIGHT_TURNS = 3  # for which a core power is taken to last
# What it is worth to put a status on an enemy: so many points, and so many of its turns. A boon is below 0.
STATUSES = {
    "stunned": (1.5, 1.0), "jammed": (0.3, 0.8), "blinded": (0.0, 0.6), "impaired": (0.1, 0.1), "prone": (0.6, 0.05),
    "immobilized": (0.5, 0.1), "slowed": (0.05, 0.0), "shredded": (0.8, 0.0), "lock on": (0.5, 0.0),
    "exposed": (5.0, 0.0), "shut down": (1.5, 1.0), "invisible": (-2.5, 0.0), "hidden": (-1.5, 0.0),
    "soft cover": (-0.8, 0.0), "bolstered": (-0.2, 0.0),
}  # fmt: skip


def harm_to(unit: Mech, change: Change, danger: float = USUAL_DANGER) -> float:
    """How much worse off a change leaves a unit, apart from its own heat and any lasting effect of an item."""
    toughness, room = unit.toughness[0] + unit.overshield, unit.sheet.max_hp - unit.hp
    kill = KILL_TURNS * danger
    harm = change.destroyed * (toughness + kill) + 0.6 * change.burn - 0.7 * max(0, change.overshield - unit.overshield)
    for amount, chance in change.damage:
        if amount >= toughness:
            harm += chance * (toughness + kill)
        else:
            harm += chance * (max(amount, -room) + (STRUCTURE if amount >= unit.hp + unit.overshield else 0))
    for name, chance in change.statuses:
        if name in STATUSES and not unit.has(name):
            points, turns = STATUSES[name]
            harm += chance * (points + turns * danger)
    return harm


def overshoot(unit: Mech, change: Change, main: Spread) -> float:
    """What damage is worth beyond its amount, to a unit that has only its `main` weapon to finish the enemy with.

    It is more if it saves a whole shot, and less if as many shots will be needed anyway.
    """
    left, mean = unit.toughness[0] + unit.overshield, sum(amount * chance for amount, chance in main)
    if not 0 < left <= FEW_SHOTS * mean or any(amount < 0 for amount, _ in main):
        return 0
    now = _shots(main, left)
    return sum(p * (mean * (now - _shots(main, left - n)) - min(n, left)) for n, p in change.damage if n > 0)


@lru_cache(maxsize=4096)
def _shots(main: Spread, left: int) -> float:
    """How many it takes, on average, to deal so much."""
    needed = [0.0]
    for most in range(1, left + 1):
        later = sum(chance * needed[max(0, most - amount)] for amount, chance in main)
        needed.append((1 + later) / sum(chance for _, chance in main))
    return needed[-1]


def chance_to_destroy(unit: Mech, change: Change) -> float:
    toughness = unit.toughness[0] + unit.overshield
    return change.destroyed + sum(chance for amount, chance in change.damage if amount >= toughness)


def heat_harm(unit: Mech, change: Change, more: float = 0) -> float:
    """The same for heat, when the unit is to take `more` anyway."""
    if not change.heat:
        return 0
    now = unit.heat + more
    return sum(chance * (strain(unit, now + amount) - strain(unit, now)) for amount, chance in change.heat)


def strain(unit: Mech, heat: float) -> float:
    """How bad it is to have so much heat. Each point is worse than the last, and past the cap it is much worse."""
    cap = unit.sheet.heat_cap
    if heat <= 0 or not cap:
        return 0
    if heat <= cap:
        return heat * (0.2 + 0.3 * heat / cap)
    if unit.stress > 1:
        return 0.5 * cap + 2 + 8 / (unit.stress - 1)
    return 0.5 * cap + (100 if not (unit.is_npc and unit.sheet.max_stress == 1) else 0 if unit.exposed else 6)


def priority(unit: Mech, danger: float) -> float:
    """What a point of harm to this enemy counts for: more if it is dangerous, and more if it is nearly beaten."""
    if unit.part_of is not None:
        return 0.3
    return float(min(1.6, max(0.6, (3.5 * (danger + 1) / (unit.toughness[0] + 4)) ** 0.35)))
