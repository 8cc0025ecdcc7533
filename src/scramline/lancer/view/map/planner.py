"""From a seat's intent to all that its map shows for it."""

from msgspec.structs import replace

from scramline.lancer.commands.moves import Boost, Move
from scramline.lancer.map.bodies import body_of
from scramline.lancer.map.model import named
from scramline.lancer.map.placing import supposing
from scramline.lancer.model.state import Mech
from scramline.lancer.view.map import actions, firing, moving, placing, ruler
from scramline.lancer.view.map.plans import Choice, Intent, Outlook, Plan, Wash

AT_HAND = ("invade", "lock on")  # the other actions are under More


def plan_for(outlook: Outlook, intent: Intent, fleeting: bool = False) -> Plan:
    """The intent must be `gestures.up_to_date`."""
    plan, mech = Plan(intent, fleeting), outlook.unit(intent.unit)
    if mech and not fleeting:
        _offer_tools(outlook, mech, plan)
    if intent.tool == "ruler":
        ruler.measure(outlook, plan)
    elif intent.tool == "ping":
        plan.title = "Ping"
        plan.note("Tap a cell, and every screen shows it.")
    elif not mech:
        plan.note(ruler.described(outlook, intent.cell) if intent.cell else "Tap a unit to see where it can go.")
    elif intent.tool == "place":
        placing.show(outlook, mech, plan)
    elif not (mech.at and mech.present):
        plan.note(f"{mech.name} is not on the map.")
    elif intent.tool in moving.TOOLS:
        moving.show(outlook, mech, plan)
        placing.offer_instead(outlook, mech, plan)
    else:
        _aim(outlook, mech, plan)
    if mech and mech.at and mech.present:
        plan.under.append(Wash("selected", outlook.cells_of(mech)))
    return plan


def _aim(outlook: Outlook, mech: Mech, plan: Plan) -> None:
    intent, world = plan.intent, outlook.world
    there = supposing(world, mech, intent.origin, mech.altitude) if intent.origin else world
    own = body_of(outlook.ground, there.by_id(mech.id))
    if tool := actions.tool_for(outlook, mech, intent):
        actions.aim(outlook, mech, plan, own, tool, there)
    else:
        firing.aim(outlook, mech, plan, own)
    if intent.origin:
        plan.title += f", from {named(intent.origin)}"
        moving.route(outlook, mech, plan, moving.reach_for(outlook, mech, intent), intent.origin, intent)
        plan.confirm = own.cells


def _offer_tools(outlook: Outlook, mech: Mech, plan: Plan) -> None:
    intent, world = plan.intent, outlook.world
    walking = intent.tool in moving.TOOLS
    # What is aimed next is aimed from where the move would end, and at the same target.
    if walking:
        aimed = replace(intent, cell=None, dragged=False, origin=moving.supposed(outlook, mech, intent))
    else:
        aimed = Intent(mech.id) if intent.tool in ("place", "ruler", "ping") else replace(intent, earlier=())

    def choice(words: str, tool: str, item: str = "", start: Intent = aimed, able: bool = True) -> Choice:
        picked = replace(start, tool=tool, item=item, profile="")
        return Choice(words, picked, tone="" if able else "muted", pressed=(tool, item) == (intent.tool, intent.item))

    if mech.at and mech.present and not mech.destroyed and outlook.sight.shows(mech.name):
        going = Intent(mech.id, cell=intent.cell if walking else None, dragged=intent.dragged)
        for kind, tool in ((Move, ""), (Boost, "boost")):
            plan.tools.append(choice(kind.title(), tool, start=going, able=not any(kind.barred(world, mech))))
        ready = firing.usable(outlook, mech)
        plan.tools += [choice(name, "weapon", name, able=name in ready) for name in firing.weapons_of(outlook, mech)]
        for each in actions.tools_of(outlook, mech):
            offered = choice(each.words, *each.key, able=not any(each.form.barred(world, mech)))
            (plan.tools if each.form.verb in AT_HAND or offered.pressed else plan.more_tools).append(offered)
    if placing.offered(outlook, mech):
        plan.tools.append(choice(placing.title(outlook), "place", start=Intent(mech.id)))
