"""Putting a unit on the map with no move: the GM's anywhere, and the tray of those that are not on it yet."""

from scramline.game.legality import refusal_of
from scramline.grid import Cell
from scramline.lancer.commands.staging import Place
from scramline.lancer.map.model import named
from scramline.lancer.model.state import Mech
from scramline.lancer.view.map.plans import Choice, Intent, Order, Outlook, Plan, Wash


def offered(outlook: Outlook, mech: Mech) -> bool:
    return outlook.is_gm and mech.present


def comes_first(outlook: Outlook, mech: Mech) -> bool:
    """Whether selecting the unit takes up this tool, and not its move."""
    return offered(outlook, mech) and (mech.at is None or mech.destroyed)


def title(outlook: Outlook) -> str:
    return "Place"


def waiting(outlook: Outlook) -> list[Mech]:
    units = outlook.world.units
    return [unit for unit in units if unit.at is None and not unit.destroyed and offered(outlook, unit)]


def tray(outlook: Outlook, intent: Intent) -> list[Choice]:
    picked = intent.unit if intent.tool == "place" else None
    return [Choice(unit.name, Intent(unit.id, "place"), pressed=unit.id == picked) for unit in waiting(outlook)]


def show(outlook: Outlook, mech: Mech, plan: Plan) -> None:
    cell = plan.intent.cell
    plan.title = f"{title(outlook)} {mech.name}"
    if not cell:
        plan.note("Tap any free cell. It meets nothing on the way, and spends nothing.")
        if mech.at:
            plan.orders.append(Order("Take off the map", Place(unit=mech.name, off=True), Intent(mech.id, "place")))
        return
    order = _order(outlook, mech, cell, f"{title(outlook)} here")
    plan.title += f" at {named(cell)}"
    plan.over.append(
        Wash("refused" if refusal_of(order.command, outlook.world) else "ghost", outlook.footprint(mech, cell))
    )
    plan.orders.append(order._replace(plain=True, at_once=True))


def offer_instead(outlook: Outlook, mech: Mech, plan: Plan) -> None:
    """Where a move is refused. Before the first turn, dropping a token there is enough."""
    if outlook.is_gm and plan.intent.cell and plan.orders and refusal_of(plan.orders[0].command, outlook.world):
        order = _order(outlook, mech, plan.intent.cell, "Place here")
        setting_up = plan.intent.dragged and not outlook.world.last_side
        plan.orders = [order._replace(plain=True)] if setting_up else [*plan.orders, order]


def _order(outlook: Outlook, mech: Mech, cell: Cell, words: str) -> Order:
    """Placing one from the tray goes on to the next."""
    others = [unit for unit in waiting(outlook) if unit is not mech and mech.at is None]
    after = Intent(others[0].id, "place") if others else Intent(mech.id)
    return Order(words, Place(unit=mech.name, at=cell, altitude=mech.altitude), after)
