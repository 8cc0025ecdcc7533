"""Small steps that several of SSC's items share."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from scramline.chance import Amount
from scramline.game import Choice, Refusal
from scramline.grid import Cell
from scramline.lancer.effects.picking import pick_one
from scramline.lancer.gear.auras import ask_gm, is_character
from scramline.lancer.gear.doing import do
from scramline.lancer.map.attacks.cover import cover_from
from scramline.lancer.map.attacks.targeting import Limit, spot_refusal, unit_refusal
from scramline.lancer.map.bodies import body_of, cells_of, hostile, is_revealed
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import Body
from scramline.lancer.model.equipment import DamageType, ItemAction, Profile, Weapon, profile_of
from scramline.lancer.model.sheet import Mobility
from scramline.lancer.model.shots import Hit, Shot, Term
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.actions import reaction_refusals, take_reaction
from scramline.lancer.rules.combat.areas import distance, is_within
from scramline.lancer.rules.combat.attacks import INVISIBLE
from scramline.lancer.rules.combat.scans import findings
from scramline.lancer.rules.items.item_state import Switch, is_spent, mark_spent
from scramline.lancer.rules.items.marks import Timer
from scramline.lancer.triggers.dispatch import consult
from scramline.lancer.triggers.kinds import (
    AfterPush,
    AfterUse,
    BeforeAttackRoll,
    BeforeFiring,
    CoverQuery,
    ExemptionQuery,
)
from scramline.lancer.triggers.rules import GearRule, Rule, agrees

UNTIL_YOUR_TURN, THROUGH_YOUR_TURN = Timer(1, True, "owner"), Timer(1, clock="owner")
FREELY: tuple[Mobility, ...] = ("ignore engagement", "ignore reactions")
UNSEEN = "looked for"  # among a shot's notes
# A heat of "0" keeps the item's own from being paid again.
DEACTIVATE = ItemAction(name="Deactivate", heat="0")


def befall(play: Play, rule: GearRule, owner: Mech, units: Iterable[Mech], deeds: str) -> None:
    """Written deeds, such as `save hull gain prone`, for units that a rule has found by itself."""
    units = tuple(units)
    for deed in deeds.split("; "):
        do(play, rule, owner, deed, *units)


def known_as(owner: Mech, rule: Rule) -> str:
    """The item's name, for a question or a refusal that another unit's player reads."""
    return "unknown gear" if owner.secret else rule.name


def named_by_gm(play: Play, owner: Mech, title: str, among: Iterable[Mech]) -> list[Mech]:
    """With no map. A script names nobody."""
    names = tuple(unit.name for unit in among if is_character(unit))
    choice = Choice(unit=owner.name, title=title, options=names, default=(), many=True, by_gm=True)
    return list(map(play.world.unit, play.choose_many(choice))) if names else []


def pick_near(play: Play, owner: Mech, title: str, among: Iterable[Mech], centre: Mech, spaces: int) -> Mech | None:
    """One of those in reach and in sight of the centre. A script takes the first that is known to be near."""
    world = play.world
    known = [unit for unit in among if is_character(unit) and is_revealed(world, unit)]
    unplaced = [u for u in known if u is not centre and not world.map and distance(world, centre, u) is None]
    near = [u for u in known if u not in unplaced and (distance(world, centre, u) or 0) <= spaces]
    return next(iter(pick_one(play, owner, title, [u for u in near if in_sight(world, centre, u)], unplaced)), None)


def foes_first(world: LancerWorld, owner: Mech) -> list[Mech]:
    return sorted((unit for unit in world.units if unit is not owner), key=lambda unit: not hostile(owner, unit))


def in_sight(world: LancerWorld, mech: Mech, other: Mech) -> bool:
    return not unit_refusal(world, mech, other, Limit(None, "its sight"))


def is_beside(play: Play, owner: Mech, unit: Mech) -> bool:
    """Whether it is the owner, or an ally next to it."""
    return unit is owner or (not hostile(owner, unit) and is_within(play, owner, unit, 1))


def is_from_enemy(unit: Mech, source: Mech | None) -> bool:
    """Damage that the GM enters has no source, and is taken to be an enemy's."""
    return source is None or hostile(unit, source)


def is_damage(hit: Hit) -> bool:
    return any(kind != "heat" for kind, _ in hit.parts)


def deals(shot: Shot, *kinds: str) -> bool:
    return any(term.type in kinds for term in shot.damage)


def in_cover(play: Play, attacker: Mech, target: Mech, called: str = "") -> bool:
    world = play.world
    if called:
        return called != "none"
    if target.has("soft cover") or consult(play, CoverQuery(target, attacker)):
        return True
    return bool(world.map and attacker.at and target.at and cover_from(world, body_in(world, attacker), target).kind)


def body_in(world: LancerWorld, unit: Mech) -> Body:
    return body_of(ground_of(world), unit)


def standing_in(world: LancerWorld, cells: Iterable[Cell]) -> list[Mech]:
    cells = frozenset(cells)
    return [unit for unit in world.units if cells.intersection(cells_of(world, unit)) and is_character(unit)]


def seen_cells(world: LancerWorld, owner: Mech, limit: Limit) -> list[Cell]:
    """The nearest first."""
    ground, own = ground_of(world), cells_of(world, owner)
    near = filter(ground.__contains__, ground.grid.within(own, limit.spaces or ground.width + ground.height))
    cells = sorted(near, key=lambda cell: (ground.grid.gap(own, [cell]), cell))
    return [cell for cell in cells if not spot_refusal(world, owner, cell, limit)]


def is_free(world: LancerWorld, cell: Cell) -> bool:
    """As far as the players know."""
    return not any(is_revealed(world, unit) for unit in standing_in(world, [cell]))


def can_react(play: Play, mech: Mech, name: str) -> bool:
    """With something that works once in a round."""
    return not (is_spent(mech, name, "round") or any(reaction_refusals(play.world, mech, name)))


def reacts(play: Play, owner: Mech, rule: Rule, question: str, default: bool = True) -> bool:
    """Offers a reaction that `can_react` allows, and pays for it."""
    if agreed := agrees(play, owner, rule, question, default):
        mark_spent(play, owner, rule.name, "round")
        take_reaction(play, owner, rule.name)
    return agreed


def as_if_invisible(play: Play, roll: BeforeAttackRoll, rule: Rule, owner: Mech) -> BeforeAttackRoll:
    """The target is Invisible to this attack. That counts once, however many items say so."""
    attacker, target = roll.source or owner, roll.target
    if is_unseen(roll.shot, target) or consult(play, ExemptionQuery(attacker, target, to="invisible")):
        return roll
    rule.sign(play, owner, "blurs the target")
    roll = structs.replace(roll, shot=roll.shot.noting(target.id, UNSEEN))
    return roll if play.roll(attacker, structs.replace(INVISIBLE, other=target.name)) else roll.avert()


def is_unseen(shot: Shot, target: Mech) -> bool:
    return target.has("invisible") or (target.id, UNSEEN) in shot.notes


def has_collided(play: Play, shove: AfterPush) -> bool:
    unit = shove.target
    return shove.collided if play.world.map else ask_gm(play, unit, f"Does {unit.name} collide with anything?")


def read_out(play: Play, owner: Mech, unit: Mech, fields: tuple[str, ...] = ()) -> None:
    """Tells the owner these figures of an enemy's or, with none, all that a Scan would."""
    for found in findings(owner, unit, "stats") if hostile(owner, unit) else ():
        if wanted := tuple(each for each in found.findings if not fields or set(each[0]) & set(fields)):
            play.tell(structs.replace(found, findings=wanted))


def names_of(use: AfterUse) -> str:
    return " and ".join(unit.name for unit in use.targets)


def with_own_type(shot: Shot, amount: Amount, only: tuple[int, ...]) -> Shot:
    """With bonus damage of the attack's own type, for these targets."""
    kinds: list[DamageType] = [term.type for term in shot.damage if term.type not in ("burn", "heat")]
    return shot.with_bonus(Term(amount, kinds[0] if kinds else "kinetic", only=only))


def sparing_allies(play: Play, owner: Mech, rule: GearRule, firing: BeforeFiring) -> tuple[BeforeFiring, list[Mech]]:
    """The rule's weapon fires at its enemies alone. Gives the allies in its area too."""
    units = map(play.world.by_id, firing.targets if firing.shot.name == rule.name else ())
    allies = {unit.id: unit for unit in units if not hostile(owner, unit)}
    return structs.replace(firing, targets=tuple(t for t in firing.targets if t not in allies)), list(allies.values())


def switch_refusals(switch: Switch, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
    """For an item that one action turns on, and `DEACTIVATE` off."""
    if switch.is_on(owner) != (use.action == DEACTIVATE.name):
        yield Refusal(f"{switch.item} is {'on already' if switch.is_on(owner) else 'not on'}")


def is_mech(unit: Mech) -> bool:
    return unit.sheet.kind in ("mech", "npc", "grunt", "dummy")


def mech_refusals(use: AfterUse) -> Iterator[Refusal]:
    if not all(map(is_mech, use.targets)):
        yield Refusal(f"{names_of(use)} is not a mech")


def in_profile(weapon: Weapon, name: str) -> Weapon:
    """The weapon with that profile's figures, and no other to pick."""
    way = profile_of(weapon, name)
    figures = {field: getattr(way, field) for field in Profile.__struct_fields__ if field != "name"}
    return structs.replace(weapon, profiles=(), **figures)
