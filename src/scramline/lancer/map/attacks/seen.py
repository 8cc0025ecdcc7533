"""The map as a player knows it, so that the risks on their buttons can give nothing away."""

from msgspec import structs

from scramline.game import Sight
from scramline.lancer.map.attacks.cover import is_guardian
from scramline.lancer.map.mines import seen_mines
from scramline.lancer.model.equipment import FIGURE, Gear
from scramline.lancer.model.state import LancerWorld, Mech
from scramline.lancer.roster import dummy

# Of a stand-in, these hold only what everybody sees. A rule that harms one reads its HP or its heat too.
SEEN_PARTS = frozenset({"at", "altitude", "flipped", "fate", "hidden", "sheet", "statuses", "under_cover", "fallen"})


def as_seen(world: LancerWorld, sight: Sight) -> LancerWorld:
    draft = world.draft()
    draft.units = tuple(_stand_in(unit, sight) if unit.name in sight.veiled else unit for unit in draft.units)
    draft.mines = seen_mines(world, sight)
    return draft


def _stand_in(unit: Mech, sight: Sight) -> Mech:
    double = dummy(unit, FIGURE)
    if unit.name in sight.unknown:
        double.at, double.present = None, False
        return double
    gear = (Gear(name="Guardian", kind="trait"),) if is_guardian(unit.sheet) else ()
    double.sheet = structs.replace(double.sheet, kind=unit.sheet.kind, gear=gear)
    double.part_of, double.present, double.fate = unit.part_of, unit.present, unit.fate
    double.statuses = tuple(status for status in unit.statuses if status.name in ("engaged", "hidden"))
    return double
