"""What several items of Harrison Armory do alike."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import structs

from scramline.game import Choice, Refusal
from scramline.grid import Cell
from scramline.lancer.effects.deeds import Refit
from scramline.lancer.effects.playing import WrittenRule
from scramline.lancer.gear.auras import is_character
from scramline.lancer.gear.doing import pick
from scramline.lancer.map.attacks.targeting import Limit, spot_refusal, unit_refusal
from scramline.lancer.map.bodies import body_of, cells_of, hostile, is_revealed, placed
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import named
from scramline.lancer.map.movement.board import Leg
from scramline.lancer.map.movement.travel import meet
from scramline.lancer.map.placing import free_cells, nearest_room, pick_cell, relocate
from scramline.lancer.model.equipment import Gear, Skill, Weapon
from scramline.lancer.model.shots import Hit, read_damage
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import CONDITIONS, Status
from scramline.lancer.rules.actions import reaction_refusals, take_reaction
from scramline.lancer.rules.areas import distance, is_within
from scramline.lancer.rules.attacks import INVISIBLE
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.conditions import inflict
from scramline.lancer.rules.drones import drones_of, roles_of
from scramline.lancer.rules.harm import rolled_by_dealer, take_hit
from scramline.lancer.rules.item_state import is_spent, mark_spent
from scramline.lancer.rules.marks import Timer, remove_mark
from scramline.lancer.rules.reactor import reload
from scramline.lancer.rules.uses import actions_of
from scramline.lancer.triggers.dispatch import ask_of, consult
from scramline.lancer.triggers.kinds import (
    AfterTableResult,
    AfterUse,
    BeforeAttackRoll,
    BeforeDamage,
    ExemptionQuery,
    Query,
    TargetQuery,
    WeaponQuery,
)
from scramline.lancer.triggers.rules import Answer, Hearing, Rule, agrees, preference

# A sheet keeps no tags for its systems.
SHIELDS = (
    "ms_aceso_stabilizer", "ms_blinkshield", "ms_camuss_razor", "ms_dominions_breadth",
    "ms_enclave_pattern_support_shield", "ms_flash_anchor", "ms_hardlight_defense_system",
    "ms_hardpoint_reinforcement", "ms_hyperdense_armor", "ms_magnetic_shield", "ms_oasis_wall", "ms_shahnameh",
    "ms_stasis_barrier", "ms_stasis_bolt", "ms_stasis_generator", "ms_sympathetic_shield", "ms_the_imperial_eye",
    "ms_the_walk_of_kings", "ms_type_3_projected_shield", "mf_kutuzov.core",
)  # fmt: skip
IN_SIGHT = Limit(None, "its sight")
OWNERS_NEXT_TURN = Timer(1, clock="owner")


def world_of(query: Query[Any]) -> LancerWorld:
    world = query.play.world if query.play else query.world
    assert world, "this query is never asked without a world"
    return world


def action_names(item: Weapon | Gear) -> set[str]:
    """Those under which a use of it may be paid for."""
    return {item.name, *(each.name for each in actions_of(item)), *(each.name for each in item.deployables)}


def shield_actions(mech: Mech) -> set[str]:
    return {name for item in mech.sheet.gear if item.id in SHIELDS for name in action_names(item)}


def can_react(play: Play, mech: Mech, rule: Rule) -> bool:
    if preference(mech, rule) == "never" or is_spent(mech, rule.name, "round"):
        return False
    return not any(reaction_refusals(play.world, mech, rule.name))


def reacts(play: Play, mech: Mech, rule: Rule, question: str, once_a_round: bool = True, default: bool = True) -> bool:
    """Offers the reaction, and pays for it."""
    if not (can_react(play, mech, rule) and agrees(play, mech, rule, f"react, to {question}", default)):
        return False
    if once_a_round:
        mark_spent(play, mech, rule.name, "round")
    take_reaction(play, mech, rule.name)
    return True


def is_near(play: Play, mech: Mech, unit: Mech, spaces: int, in_sight: bool = False) -> bool:
    if unit is mech:
        return True
    if play.world.map and unit_refusal(play.world, mech, unit, Limit(spaces, ""), in_sight):
        return False
    return is_within(play, mech, unit, spaces)


def guards(play: Play, mech: Mech, unit: Mech, spaces: int, in_sight: bool = False) -> bool:
    """Whether the unit is the mech itself, or an ally within so many spaces that no dome cuts off."""
    if (
        hostile(mech, unit)
        or not is_character(unit)
        or (unit is not mech and ask_of(play.world, TargetQuery(unit, mech)))
    ):
        return False
    return is_near(play, mech, unit, spaces, in_sight)


def known_characters(world: LancerWorld) -> list[Mech]:
    return [unit for unit in world.units if is_character(unit) and is_revealed(world, unit)]


def may_be_within(world: LancerWorld, mech: Mech, spaces: int) -> list[Mech]:
    """The others that a player could pick. With no map, that takes in all who have no position."""
    others = (unit for unit in known_characters(world) if unit is not mech and (unit.at or not world.map))
    return [unit for unit in others if (distance(world, mech, unit) or 0) <= spaces]


def pick_units(
    play: Play, mech: Mech, title: str, units: Sequence[Mech], usual: Iterable[Mech] = (), by_gm: bool = False
) -> list[Mech]:
    if not units:
        return []
    names, default = tuple(unit.name for unit in units), tuple(unit.name for unit in usual)
    picked = play.choose_many(
        Choice(unit=mech.name, title=title, options=names, default=default, many=True, by_gm=by_gm)
    )
    return [unit for unit in units if unit.name in picked]


def consents(play: Play, mech: Mech, unit: Mech, to: str) -> bool:
    """An enemy never does. An ally is asked, and in a script does."""
    if unit is mech or hostile(mech, unit):
        return unit is mech
    return pick(play, unit, f"Is {unit.name} willing {to}?", ("yes", "no")) == "yes"


def cells_around(world: LancerWorld, cells: Sequence[Cell], spaces: int) -> list[Cell]:
    """The nearest first."""
    if not (world.map and cells):
        return []
    grid = world.map.grid
    return sorted(filter(world.map.__contains__, grid.within(cells, spaces)), key=lambda c: (grid.gap(cells, [c]), c))


def unoccupied(world: LancerWorld, cells: Iterable[Cell]) -> list[Cell]:
    """As far as the players know."""
    taken = {
        cell
        for unit in placed(world)
        if is_revealed(world, unit) and not unit.destroyed
        for cell in cells_of(world, unit)
    }
    return [cell for cell in cells if cell not in taken]


def aimed_cell(play: Play, mech: Mech, use: AfterUse, reach: int) -> Cell | None:
    """If the line named none, its owner picks a free one. With no map there is none."""
    world = play.world
    if use.cell or not (world.map and mech.at):
        return use.cell
    cells = [cell for cell in free_cells(world, mech, reach) if not spot_refusal(world, mech, cell, reach)]
    return pick_cell(play, mech, f"{use.action}: at which cell?", cells)


def taken_cell_refusals(world: LancerWorld, use: AfterUse) -> Iterator[Refusal]:
    if world.map and use.cell and not unoccupied(world, [use.cell]):
        yield Refusal(f"{named(use.cell)} is not free")


def set_on_ground(play: Play, unit: Mech) -> None:
    """It lands unharmed."""
    if unit.altitude and unit.at and play.world.map:
        before, unit.altitude, unit.fallen = body_of(ground_of(play.world), unit), 0, None
        cell = nearest_room(play.world, unit, unit.at) or unit.at
        relocate(play.world, unit, cell)
        meet(play, unit, before, Leg(cell, 0), voluntary=False)


def force_to_land(play: Play, unit: Mech, source: Mech) -> None:
    if not unit.destroyed:
        inflict(play, unit, Status("grounded", 1), source)
        set_on_ground(play, unit)


def as_if_invisible(play: Play, roll: BeforeAttackRoll) -> BeforeAttackRoll:
    """A target that is Invisible anyway has had its roll."""
    attacker, target = roll.source, roll.target
    if not attacker or target.has("invisible") or consult(play, ExemptionQuery(attacker, target, to="invisible")):
        return roll
    return roll if play.roll(attacker, structs.replace(INVISIBLE, other=target.name)) else roll.avert()


def deals_energy(weapon: Weapon) -> bool:
    return any(term.type == "energy" for term in read_damage(weapon.damage))


def lengthened(mech: Mech, weapon: Weapon, ranged: int, melee: int) -> Weapon:
    """With more Range if it is ranged, or more Threat if it is melee."""
    refit = Refit(reach="threat", amount=melee) if weapon.melee else Refit(reach="range", amount=ranged)
    return refit.answer(WeaponQuery(mech, weapon=weapon))


def is_too_close(mech: Mech, query: TargetQuery, spaces: int) -> bool:
    """With no position to go by, the table judges."""
    world = world_of(query)
    if query.cell and world.map and mech.at:
        return world.map.grid.gap(cells_of(world, mech), [query.cell]) <= spaces
    return (apart := distance(world, mech, query.target)) is not None and apart <= spaces


def reload_one(play: Play, mech: Mech) -> None:
    if mech.unloaded:
        reload(play, mech, pick(play, mech, "Reload which weapon?", mech.unloaded))


def harm(play: Play, unit: Mech, source: Mech, damage: str, ap: bool = False) -> None:
    take_hit(play, unit, rolled_hit(play, source, damage, ap))


def rolled_hit(play: Play, source: Mech, damage: str, ap: bool = False) -> Hit:
    hit = Hit(ap=ap, dealer=source.id)
    for term in read_damage(damage):
        hit = hit.plus(term.type, rolled_by_dealer(play, source, term))
    return hit


def save_for_half(play: Play, unit: Mech, source: Mech, skill: Skill, hit: Hit, *at_stake: str) -> bool:
    """Gives whether the save failed."""
    if unit.destroyed:
        return False
    passed = save(play, unit, skill, source, at_stake)
    take_hit(play, unit, structs.replace(hit, halved=passed))
    return not passed


def deployed_by(world: LancerWorld, mech: Mech, item: Weapon | Gear) -> list[Mech]:
    """The copies of the item's one deployable that stand on the field."""
    roles = roles_of(item, item.deployables[0])
    return [
        unit for role, unit in drones_of(world, mech).items() if role in roles and unit.present and not unit.destroyed
    ]


class Anchoring(WrittenRule):
    """A system that holds its owner still by a mark until it is switched off. Breaking it lets go."""

    def let_go(self, play: Play, mech: Mech) -> None:
        remove_mark(play, mech, mech, self)

    def answers(self) -> Iterator[Answer]:
        yield from super().answers()
        yield Answer(_Unbreakable(self.name), Hearing(AfterTableResult, "target"), self._after_trauma)

    def _after_trauma(self, play: Play, mech: Mech, result: AfterTableResult) -> None:
        if not self.works(mech):
            self.let_go(play, mech)


class _Unbreakable(Rule):
    def __init__(self, name: str) -> None:
        self.name = name


def resisted_if_noted(landing: BeforeDamage, rule: Rule) -> BeforeDamage:
    """The rule left its name on the attack when it was rolled."""
    if not (landing.shot and (landing.target.id, rule.name) in landing.shot.notes):
        return landing
    return structs.replace(landing, hit=structs.replace(landing.hit, damage_resisted_by=rule.name))


def is_foreign(unit: Mech, status: Status) -> bool:
    """A condition that the unit did not bring on itself."""
    if status.source == "mark":
        return status.name in CONDITIONS and any(m.status == status.name and m.by != unit.id for m in unit.marks)
    return status.name in CONDITIONS and status.source not in ("self", "eject")


def foreign_conditions(unit: Mech) -> list[str]:
    return list(dict.fromkeys(status.name for status in unit.statuses if is_foreign(unit, status)))


def allies_conditions(world: LancerWorld, mech: Mech) -> dict[str, tuple[str, Mech]]:
    """Those that a Stabilize could clear from a unit beside it, by the words that offer each."""
    allies = (unit for unit in may_be_within(world, mech, 1) if not hostile(mech, unit))
    return {f"{name} from adjacent {ally.name}": (name, ally) for ally in allies for name in foreign_conditions(ally)}
