"""Steps that several of IPS-N's items take."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from scramline.game import Choice, Refusal
from scramline.grid import Cell
from scramline.lancer.effects.picking import NOBODY
from scramline.lancer.gear.doing import pick
from scramline.lancer.map.attacks import firing
from scramline.lancer.map.bodies import body_of, hostile, is_revealed
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.movement.mobility import MOVE
from scramline.lancer.model.equipment import DamageType, Gear, ItemAction, Profile, Weapon, profile_of
from scramline.lancer.model.shots import Shot
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.actions import TECH, deeds
from scramline.lancer.rules.combat.areas import distance, standing_around
from scramline.lancer.rules.combat.weapons import armed, is_jammed, item_refusals, tag_refusals
from scramline.lancer.rules.conditions import inflict
from scramline.lancer.rules.items.item_state import Switch
from scramline.lancer.rules.items.uses import actions_of
from scramline.lancer.rules.reactor import clearable, stabilize
from scramline.lancer.triggers.dispatch import consult
from scramline.lancer.triggers.kinds import AfterStatusEnd, AfterUse, MobilityQuery
from scramline.lancer.triggers.rules import GearRule, Rule, on

BASIC_TECH = ("Invade", "Lock On", "Scan", "Bolster")


def table_names(play: Play, owner: Mech, question: str, *but: Mech) -> list[Mech]:
    """Those whom a map would find. A script names nobody."""
    names = tuple(unit.name for unit in standing_around(play, owner) if not any(unit is other for other in but))
    choice = Choice(unit=owner.name, title=question, options=names, default=(), many=True, by_gm=True)
    return [play.world.unit(name) for name in play.choose_many(choice)] if names else []


def may_be_near(world: LancerWorld, one: Mech, other: Mech, spaces: int = 1) -> bool:
    """With no positions, it is for the table to judge."""
    apart = distance(world, one, other)
    return not world.map if apart is None else apart <= spaces


def seen_near(play: Play, centre: Mech, spaces: int = 1) -> list[Mech]:
    near = (unit for unit in standing_around(play, centre) if may_be_near(play.world, centre, unit, spaces))
    return [unit for unit in near if is_revealed(play.world, unit) and not unit.has("hidden")]


def pick_victim(play: Play, owner: Mech, title: str, units: Sequence[Mech]) -> Mech | None:
    """A script takes the first enemy that has a position, or else nobody."""
    if not units:
        return None
    usual = next((unit.name for unit in units if hostile(owner, unit) and unit.at and owner.at), NOBODY)
    options = (*(unit.name for unit in units), NOBODY)
    name = play.choose(Choice(unit=owner.name, title=title, options=options, default=(usual,)))
    return None if name == NOBODY else play.world.unit(name)


def in_profile(weapon: Weapon, name: str, *others: str) -> Weapon:
    """With that profile in use, and only these `others` to choose from."""
    way = profile_of(weapon, name)
    figures = {field: value for field, value in structs.asdict(way).items() if field in Profile.__struct_fields__}
    kept = tuple(profile for profile in weapon.profiles if profile.name in (name, *others))
    return structs.replace(weapon, **figures | {"name": weapon.name}, profiles=kept)


def item_of(mech: Mech, action: str) -> tuple[Weapon | Gear, ItemAction] | None:
    """What an `AfterAction` of this name has used."""
    ways = ((item, way) for item in mech.sheet.items for way in actions_of(item))
    return next(((item, way) for item, way in ways if action in (item.name, way.name)), None)


def is_tech(mech: Mech, action: str) -> bool:
    used = item_of(mech, action)
    return action in BASIC_TECH or (used is not None and used[1].activation in TECH)


def flies_anyway(mech: Mech, but: Rule) -> bool:
    said = [ways for rule, ways in consult(None, MobilityQuery(mech, move=MOVE)) if rule is not but]
    return not {"fly", "hover"}.isdisjoint(set(mech.sheet.mobility).union(*said))


def attack_refusals(world: LancerWorld, mech: Mech, name: str, use: AfterUse) -> Iterator[Refusal]:
    """Why an item's action cannot fire this weapon at its targets."""
    weapon = armed(mech, name)
    yield from item_refusals(mech, weapon)
    yield from tag_refusals(mech, weapon, weapon, reacting=False)
    if is_jammed(mech, name):
        yield Refusal(f"{mech.name} is Jammed")
    if weapon.tagged("ordnance") and world.active == mech.id and deeds(world):
        yield Refusal(f"{name} is Ordnance, and fires only before {mech.name} moves or acts")
    if world.map and (cause := firing.refusal(world, mech, weapon, weapon, use.targets, firing.Aiming(use.cell))):
        yield Refusal(cause)


def fired(rule: Rule, weapon: str) -> Switch:
    """A rule's note that this weapon has attacked in this turn."""
    return Switch(f"{weapon} fired", 0, item=rule.name)


def stabilize_freely(play: Play, mech: Mech) -> None:
    """With each option asked for, as no line gives them."""
    can_repair = mech.repairs and not mech.is_npc
    repairs = pick(play, mech, "Stabilize: which?", ["cool", "repair"] if can_repair else ["cool"]) == "repair"
    clears = pick(play, mech, "Stabilize: reload, or clear what?", ["reload", *clearable(mech)])
    play.then(stabilize, mech, repairs, "" if clears == "reload" else clears)


def bonus_type(shot: Shot) -> DamageType:
    """Of bonus damage that names none."""
    return next((term.type for term in shot.damage if term.type not in ("burn", "heat")), "kinetic")


def mech_refusals(use: AfterUse) -> Iterator[Refusal]:
    return (Refusal(f"{u.name} is not a mech") for u in use.targets if u.sheet.kind in ("pilot", "drone"))


def standing_in(play: Play, but: Mech, cells: Iterable[Cell]) -> list[Mech]:
    ground, wanted = ground_of(play.world), set(cells)
    return [u for u in standing_around(play, but) if u.at and not wanted.isdisjoint(body_of(ground, u).cells)]


class Holding(GearRule):
    """A status that its mark holds cannot be cleared while the mark stays."""

    @on(AfterStatusEnd, to="any")
    def renew(self, play: Play, owner: Mech, ended: AfterStatusEnd) -> None:
        unit = ended.target
        if any((mark.by, mark.item, mark.status) == (owner.id, self.name, ended.name) for mark in unit.marks):
            self.sign(play, owner, "still holds")
            inflict(play, unit, Status(ended.name, source="mark"), owner)
