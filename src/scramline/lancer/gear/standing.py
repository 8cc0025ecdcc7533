"""How much of an item Scramline applies, and what a card says of it."""

from typing import Literal

from scramline.lancer.model.equipment import Gear, Weapon
from scramline.lancer.model.state import Mech
from scramline.lancer.triggers.rules import rules_for

APPLIED_TAGS = ("danger zone", "irreducible", "ordnance", "sidearm")


def application(item: Weapon | Gear) -> Literal["applied", "partly", "by hand"]:
    """Whether Scramline applies an item's effect, or the players must. Its costs are always counted."""
    if item.unknown:
        return "by hand"
    rules = rules_for(item)
    covered = any(not rule.by_hand for rule in rules)
    if isinstance(item, Weapon):
        ways = (item, *item.profiles)
        if not rules and not any(way.damage for way in ways):
            return "by hand"
        effects = item.special or any(way.text for way in ways)
        tags = any(len(way.tags) > sum(map(way.tagged, APPLIED_TAGS)) for way in ways)
        return "partly" if tags or (not covered and (rules or effects)) else "applied"
    if covered:
        return "applied"
    # A published item's listed bonuses are seldom all that it does. Only one that the user wrote out is known whole.
    listed = item.applied or item.accuracy_on
    if listed and not (item.id or item.special or item.text or item.actions):
        return "applied"
    rolled = any(action.attack or action.activation == "invade" for action in item.actions)
    return "partly" if rules or listed or item.while_active or item.deployables or rolled else "by hand"


def description(item: Weapon | Gear) -> str:
    """What Scramline does for it."""
    does = [rule.description for rule in rules_for(item)]
    if isinstance(item, Gear) and item.applied:
        does.append(f"Counted in the figures: {', '.join(item.applied).replace('_', ' ')}.")
    return " ".join(does)


def left_to_table(item: Weapon | Gear) -> str:
    return " ".join(rule.by_hand for rule in rules_for(item)).strip()


def as_shown(mech: Mech, item: Weapon | Gear) -> Weapon | Gear:
    """The item with the figures that it has just now."""
    for rule in rules_for(item):
        if rule.works(mech) and (shown := rule.shown(mech)) is not rule.item:
            return shown
    return item
