"""What the panel for one aimed use of an item asks."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from msgspec import structs

from scramline.errors import InputError
from scramline.lancer.commands.activating import candidates
from scramline.lancer.commands.systems import CorePower, Use
from scramline.lancer.gear.standing import description
from scramline.lancer.map.attacks.items import has_area
from scramline.lancer.model.state import LancerWorld, Mech
from scramline.lancer.rules.actions import Varied
from scramline.lancer.rules.weapons import item_refusals


class UseForm(NamedTuple):
    command: Use | CorePower  # with no target
    name: str
    does: str
    figures: str  # "quick · range 5, blast 1"
    attacks: bool
    most: int | None  # targets; None for an area
    lines: dict[str, str]  # by each unit that it could be used on, the line for that one alone


def aimed_uses(world: LancerWorld, mech: Mech) -> Iterator[tuple[Use | CorePower, bool]]:
    """The usual form of each use that is aimed, with whether it is barred whatever it is aimed at."""
    for kind in (Use, CorePower):
        for form in kind.usual_forms(world, mech) if kind.offered(world, mech) else ():
            if form.aim(world, mech):
                item, action = form.chosen(mech)
                unpaid = chain(kind.barred(world, mech), Varied.refusals(form, world))
                yield form, any(chain(unpaid, item_refusals(mech, item, action.cost)))


def use_form(world: LancerWorld, mech: Mech, item_name: str, action_name: str) -> UseForm:
    """With no item, it is the core power."""
    form = Use(unit=mech.name, item=item_name, action=action_name) if item_name else CorePower(unit=mech.name)
    item, action = form.chosen(mech)
    if not (aim := form.aim(world, mech)):
        raise InputError(f"{action.name} has no target")
    area = has_area(action)
    names = candidates(world, mech, aim._replace(at="unit") if area or aim.at == "cell" else aim)
    lines = {name: str(structs.replace(form, targets=(name,))) for name in names}
    figures = " · ".join(filter(None, [action.activation, action.range, action.damage]))
    return UseForm(form, action.name, description(item), figures, form.attacks(mech), None if area else aim.most, lines)
