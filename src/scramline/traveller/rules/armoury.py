"""Fitting a unit out."""

from dataclasses import fields

from scramline.game import Unit
from scramline.traveller.model.sheet import Sheet
from scramline.traveller.model.state import Combatant

KEPT_BY_A_NEW_KIND = {part.name for part in fields(Unit)} - {"sheet"} | {"band", "body", "wounded"}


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
