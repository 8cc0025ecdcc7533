"""Steps that several of IPS-N's items take."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from scramline.game import Choice, Refusal
from scramline.grid import Cell
from scramline.lancer.effects.picking import NOBODY
from scramline.lancer.gear.auras import ask_gm
from scramline.lancer.gear.doing import do
from scramline.lancer.map import grapple
from scramline.lancer.map.areas import place_area
from scramline.lancer.map.attacks import firing, objects
from scramline.lancer.map.bodies import body_of, hostile, is_revealed
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import Terrain
from scramline.lancer.map.movement.mobility import MOVE
from scramline.lancer.map.movement.pushes import push
from scramline.lancer.map.placing import free_cells, pick_cell
from scramline.lancer.model.equipment import DamageType, Gear, ItemAction, Profile, Weapon, profile_of
from scramline.lancer.model.shots import Hit, Shot
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.actions import TECH, deeds
from scramline.lancer.rules.areas import caught_in, distance, standing_around
from scramline.lancer.rules.conditions import inflict
from scramline.lancer.rules.item_state import Switch
from scramline.lancer.rules.marks import is_marked
from scramline.lancer.rules.reactor import clearable, stabilize
from scramline.lancer.rules.uses import actions_of
from scramline.lancer.rules.weapons import armed, is_jammed, item_refusals, tag_refusals
from scramline.lancer.triggers.dispatch import consult
from scramline.lancer.triggers.kinds import AfterStatusEnd, AfterUse, BeforeDamage, MobilityQuery
from scramline.lancer.triggers.rules import GearRule, Rule, on

COVER = Area(name="rubble", terrain=Terrain(height=1))  # a solid has 10 HP for each space of height, and Evasion 5
BASIC_TECH = ("Invade", "Lock On", "Scan", "Bolster")


def table_names(play: Play, owner: Mech, question: str, *but: Mech) -> list[Mech]:
    """Those whom a map would find. A script names nobody."""
    names = tuple(unit.name for unit in standing_around(play, owner) if not any(unit is other for other in but))
    choice = Choice(unit=owner.name, title=question, options=names, default=(), many=True, by_gm=True)
    return [play.world.unit(name) for name in play.choose_many(choice)] if names else []


def pick(play: Play, owner: Mech, title: str, options: Iterable[str]) -> str:
    """A script takes the first."""
    names = tuple(options)
    return (
        play.choose(Choice(unit=owner.name, title=title, options=names, default=names[:1])) if names[1:] else names[0]
    )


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


def is_object(unit: Mech) -> bool:
    return unit.sheet.solid or unit.sheet.flat


def may_be_grappling(world: LancerWorld, one: Mech, other: Mech) -> bool:
    """With no map, all that a Grapple leaves is that both are Engaged."""
    if world.map:
        return any(other.id in (hold.attacker, hold.defender) for hold in grapple.holds_of(world, one))
    return one.has("engaged", "grappled") and other.has("engaged", "grappled")


def is_grappling(play: Play, one: Mech, other: Mech) -> bool:
    if one is other or not may_be_grappling(play.world, one, other):
        return False
    return bool(play.world.map) or ask_gm(play, one, f"Is {one.name} in a Grapple with {other.name}?")


def hold_refusals(world: LancerWorld, mech: Mech, use: AfterUse) -> Iterator[Refusal]:
    for target in use.targets:
        if not may_be_grappling(world, mech, target):
            yield Refusal(f"{mech.name} is not in a Grapple with {target.name}")


def marked_by(play: Play, owner: Mech, rule: Rule, name: str = "") -> list[Mech]:
    return [unit for unit in play.world.units if is_marked(unit, owner, rule, name)]


def in_profile(weapon: Weapon, name: str, *others: str) -> Weapon:
    """With that profile in use, and only these `others` to choose from."""
    way = profile_of(weapon, name)
    figures = {field: value for field, value in structs.asdict(way).items() if field in Profile.__struct_fields__}
    kept = tuple(profile for profile in weapon.profiles if profile.name in (name, *others))
    return structs.replace(weapon, **figures | {"name": weapon.name}, profiles=kept)


def against_objects(landing: BeforeDamage, kind: DamageType, amount: int) -> BeforeDamage:
    """An object takes this much AP damage in place of the hit."""
    hit = Hit(((kind, amount),), ap=True, dealer=landing.hit.dealer)
    return structs.replace(landing, hit=hit) if is_object(landing.target) else landing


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


def lay_cover(play: Play, owner: Mech, beside: Mech) -> None:
    """A piece of Size 1 hard cover, in a free cell that the owner picks."""
    world = play.world
    if not (world.map and beside.at):
        place_area(play, owner, COVER)
        return
    cells = [cell for cell in free_cells(world, beside, 1) if not ground_of(world)[cell].height]
    if cell := pick_cell(play, owner, f"Where does {owner.name} leave a piece of cover?", cells):
        place_area(play, owner, COVER, [cell])


def things_in(world: LancerWorld, cells: Iterable[Cell]) -> list[Cell]:
    """One cell for each solid or wreck that can be damaged."""
    found = {thing.name: cell for cell in sorted(cells) if (thing := objects.thing_at(world, cell))}
    return sorted(found.values())


def flat_hit(owner: Mech, kind: DamageType, amount: int) -> Hit:
    """AP damage, as to an object."""
    return Hit(((kind, amount),), ap=True, dealer=owner.id)


def shatter(play: Play, rule: GearRule, owner: Mech, cell: Cell, hit: Hit) -> None:
    """Damage a solid or a wreck, which explodes if that destroys it."""
    if thing := objects.thing_at(play.world, cell):
        objects.damage(play, owner, cell, hit)
        if not objects.thing_at(play.world, cell):
            ground = ground_of(play.world)
            placed = (unit for unit in standing_around(play, owner) if unit.at)
            near = [unit for unit in placed if ground.grid.gap(thing.body.cells, body_of(ground, unit).cells) <= 1]
            _explode(play, rule, owner, near, thing.body.cells)


def explode_if_destroyed(play: Play, rule: GearRule, owner: Mech, thing: Mech) -> None:
    """The same for an object that is a unit."""
    if thing.destroyed:
        near = caught_in(play, thing, 1, "the explosion", among=lambda unit: unit is not owner)
        _explode(
            play, rule, owner, near, body_of(ground_of(play.world), thing).cells if play.world.map and thing.at else ()
        )


def _explode(play: Play, rule: GearRule, owner: Mech, near: list[Mech], cells: tuple[Cell, ...]) -> None:
    rule.sign(play, owner, "makes it explode")
    characters = [unit for unit in near if not is_object(unit)]
    do(play, rule, owner, "damage 1d6 kinetic", *characters)
    for unit in characters:
        play.then(push, unit, 1, owner, cells)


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
