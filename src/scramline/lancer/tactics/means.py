"""The ways in which a unit could act on others: its weapons, its tech and its gear, each with its reach."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from msgspec import structs

from scramline.lancer.commands.combat.attacks import Skirmish
from scramline.lancer.commands.combat.brawls import Improvise, Ram
from scramline.lancer.commands.combat.tech import Invade, LockOn
from scramline.lancer.commands.combat.volleys import ready_weapons
from scramline.lancer.commands.items.systems import CorePower, Use
from scramline.lancer.map.attacks.reach import reach_of
from scramline.lancer.map.attacks.targeting import Indirect, limit_of
from scramline.lancer.model.equipment import Profile, Weapon
from scramline.lancer.model.sheet import Sheet
from scramline.lancer.model.state import Mech
from scramline.lancer.rules.actions import Action, Cost
from scramline.lancer.rules.combat.weapons import armed, is_jammed, item_refusals, tag_refusals
from scramline.lancer.rules.items.uses import actions_of, aim_of, usable
from scramline.lancer.tactics.appraisal import TARGET, USER

ANYWHERE = 999


@dataclass(frozen=True, eq=False, slots=True)
class Means:
    name: str
    form: Action  # as a trial plays it
    cost: Cost = "quick"
    reach: int = 1
    at: Literal["enemy", "ally", "ally or self", "nobody"] = "enemy"
    indirect: Indirect = False
    area: bool = False
    weapon: Weapon | None = None
    scarce: bool = False  # it has only so many uses

    @property
    def minds_cover(self) -> bool:
        return bool(self.weapon and not self.weapon.melee)

    def aimed(self, mech: Mech, target: Mech | None) -> Action:
        if isinstance(self.form, Use | CorePower | Skirmish):
            return structs.replace(self.form, unit=mech.name, targets=(target.name,) if target else ())
        assert target
        return structs.replace(self.form, unit=mech.name, target=target.name)


def weapons_of(mech: Mech) -> list[Means]:
    """Those that it could fire, in order of name."""
    ready = [armed(mech, weapon.name) for weapon in ready_weapons(mech) if not is_jammed(mech, weapon.name)]
    able = [_weapon(weapon) for weapon in ready if not any(tag_refusals(mech, weapon, weapon, reacting=False))]
    return sorted(able, key=lambda means: means.name)


def others_of(mech: Mech) -> list[Means]:
    """All but weapons."""
    found = list(_basics(mech.stat("sensors")) if mech.sheet.kind != "pilot" else ())
    running = {state.item for state in mech.gear_state} | {mark.item for mark in mech.marks if mark.by == mech.id}
    for item, means in _gear(mech.sheet, mech.stat("sensors")):
        if isinstance(means.form, CorePower):
            found += [means] if mech.core_power else []
        elif item not in running and not any(item_refusals(mech, mech.sheet.item(item))):
            found.append(means)
    return found


@lru_cache(maxsize=2048)
def _weapon(weapon: Weapon) -> Means:
    limit, form = limit_of(weapon, weapon), Skirmish(unit=USER, targets=(TARGET,), weapons=(weapon.name,))
    reach = _reach(weapon, ANYWHERE if limit.spaces is None else limit.spaces)
    if weapon.melee and not reach_of(weapon).patterns:  # a weapon that is thrown has to be fetched
        reach = max(reach_of(weapon).threat, reach_of(weapon).range or 0)
    area, scarce = bool(reach_of(weapon).patterns), bool(weapon.limited or weapon.loading)
    return Means(weapon.name, form, "quick", reach, "enemy", limit.indirect, area, weapon, scarce)


def _reach(way: Profile, otherwise: int) -> int:
    reach = reach_of(way)
    return reach.range or (reach.patterns[0].size if reach.patterns else otherwise)


@lru_cache(maxsize=64)
def _basics(sensors: int) -> tuple[Means, ...]:
    return (
        Means("Invade", Invade(unit=USER, target=TARGET), "invade", sensors),
        Means("Lock On", LockOn(unit=USER, target=TARGET), "quick tech", sensors),
        Means("Ram", Ram(unit=USER, target=TARGET)),
        Means("Improvised Attack", Improvise(unit=USER, target=TARGET), "full"),
    )


@lru_cache(maxsize=1024)
def _gear(sheet: Sheet, sensors: int) -> tuple[tuple[str, Means], ...]:
    """Each with its item's name."""
    return tuple(sorted(_uses(Mech(id=1, name=USER, sheet=sheet), sensors), key=lambda pair: (pair[0], pair[1].name)))


def _uses(mech: Mech, sensors: int) -> Iterator[tuple[str, Means]]:
    forms: list[Use | CorePower] = [CorePower(unit=USER)] if mech.sheet.core else []
    for item in usable(mech.sheet):
        names = [action.name for action in actions_of(item)] if len(actions_of(item)) > 1 else [""]
        forms += [Use(unit=USER, item=item.name, action=name) for name in names]
    for form in forms:
        item, action = form.chosen(mech)
        if action.activation == "reaction":
            continue
        way, aim = Profile(name=action.name, range=action.range), aim_of(item, action.name)
        area = bool(reach_of(way).patterns)
        at: Literal["enemy", "ally", "ally or self", "nobody"] = "nobody"
        if aim and aim.at in ("ally", "ally or self"):
            at = "ally or self" if aim.takes_self else "ally"
        elif form.attacks(mech) or area or (aim and aim.at != "cell"):
            at = "enemy"
        elif aim:
            continue
        aimed = form if at == "nobody" else structs.replace(form, targets=(TARGET,))
        scarce = bool(item.limited) or isinstance(form, CorePower)
        yield (
            item.name,
            Means(action.name, aimed, action.activation, _reach(way, sensors), at, area=area, scarce=scarce),
        )
