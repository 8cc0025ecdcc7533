"""How a unit stands, in words: for the GM's one line, and for copying back into COMP/CON."""

from scramline.lancer.model.state import Mech
from scramline.lancer.model.statuses import STATUSES


def statuses_of(mech: Mech) -> list[str]:
    return list(dict.fromkeys(effect.title for effect in mech.effects if effect.name in STATUSES))


def one_line(mech: Mech) -> str:
    sheet = mech.sheet
    pilot = {"aboard": "", "on foot": "pilot on foot", "dead": "pilot dead"}[mech.pilot_status]
    if mech.melted_down:
        words = ["melted down"]
    elif mech.destroyed:
        words = ["dead" if sheet.kind == "pilot" else "a wreck"]
    else:
        words = [
            f"{mech.hp}/{sheet.max_hp} HP",
            f"{mech.structure}/{sheet.max_structure} structure" * (sheet.max_structure > 1),
            f"{mech.heat}/{sheet.heat_cap} heat" * bool(sheet.heat_cap),
            f"{mech.stress}/{sheet.max_stress} stress" * (sheet.max_stress > 1),
            f"{mech.overshield} Overshield" * bool(mech.overshield),
            f"{mech.burn} burn" * bool(mech.burn),
            "Danger Zone" * mech.danger_zone,
            *statuses_of(mech),
            *(f"{name} destroyed" for name in mech.broken),
        ]
    countdown = f"meltdown countdown {mech.countdown}" * (mech.countdown is not None)
    return ", ".join(filter(None, [*words, countdown, pilot]))


def copy_back(mech: Mech) -> list[tuple[str, str]]:
    """What a player enters in COMP/CON after a fight, as labels and values."""
    sheet = mech.sheet
    if sheet.kind == "pilot":
        return [("Pilot", "dead")] if mech.destroyed else [("HP", f"{mech.hp}/{sheet.max_hp}")]
    if mech.melted_down:
        return [("Reactor", "destroyed"), ("Pilot", "dead" if mech.pilot_dead else "alive")]
    rows = {
        "Mech": "destroyed" * mech.destroyed,
        "HP": f"{mech.hp}/{sheet.max_hp}",
        "Structure": f"{mech.structure}/{sheet.max_structure}",
        "Heat": f"{mech.heat}/{sheet.heat_cap}",
        "Stress": f"{mech.stress}/{sheet.max_stress}",
        "Repairs": f"{mech.repairs}/{sheet.max_repairs}",
        "Overcharge": f"+{sheet.overcharge_costs[mech.overcharge]}",
        "Core Power": "available" if mech.core_power else "spent",
        "Burn": str(mech.burn or ""),
        "Statuses": " and ".join(statuses_of(mech)),
        "Destroyed": " and ".join(mech.broken),
        "Unloaded": " and ".join(mech.unloaded),
        "Pilot": "dead" if mech.pilot_dead else "ejected" * mech.ejected,
    }
    uses = [(item.name, f"{mech.uses_left(item)}/{item.limited} uses") for item in sheet.items if item.limited]
    counters = [(name, str(value)) for name, value in mech.counters]
    return [row for row in rows.items() if row[1]] + uses + counters
