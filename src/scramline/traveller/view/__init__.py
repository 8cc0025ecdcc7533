"""What the page shows of a Traveller table. web/pages/screen.py says what it takes from here."""

from scramline.game import Sight
from scramline.game.presentation import Presentation
from scramline.traveller.model.state import Combatant, TravellerWorld
from scramline.traveller.model.weapons import BOOK_4
from scramline.traveller.view.table import View

LEADING_FIELDS = ("kind", "side", "weapon", "skill", "mechanical", "upp", "armour", "band", "pp", "ammo")
LABELS = {
    "max_pp": "Full tank (pp)", "also": "Neighbours", "minutes": "How long", "up_to": "Or pp up to", "result": "Hit",
    "source": "From", "stored": "In storage", "aboard": "Pilot aboard", "dim": "Dim light", "dark": "Darkness",
    "vehicle": "Vehicle (Mech)", "dm": "Referee's DM",
}  # fmt: skip


def build(world: TravellerWorld, sight: Sight) -> View:
    return View(world, sight)


def choices(world: TravellerWorld) -> dict[str, list[tuple[str, str]]]:
    """The values that a form offers for a field."""
    return {
        "weapon": [(name, f"{name} (Book 4, one source)" if name in BOOK_4 else name) for name in world.options.rows]
    }


PRESENTATION: Presentation[TravellerWorld, Combatant] = Presentation(
    view=View, labels=LABELS, leading=LEADING_FIELDS, choices=choices
)
