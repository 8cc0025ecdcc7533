"""What several items of Harrison Armory do alike."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from scramline.game import Choice
from scramline.lancer.effects.deeds import Refit
from scramline.lancer.effects.playing import WrittenRule
from scramline.lancer.gear.core.ha.spaces import (
    may_be_within,
    set_on_ground,
)
from scramline.lancer.gear.doing import pick
from scramline.lancer.map.bodies import hostile
from scramline.lancer.model.equipment import Gear, Skill, Weapon
from scramline.lancer.model.shots import Hit, read_damage
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import CONDITIONS, Status
from scramline.lancer.rules.actions import reaction_refusals, take_reaction
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.combat.attacks import INVISIBLE
from scramline.lancer.rules.conditions import inflict
from scramline.lancer.rules.harm import rolled_by_dealer, take_hit
from scramline.lancer.rules.items.drones import drones_of, roles_of
from scramline.lancer.rules.items.item_state import is_spent, mark_spent
from scramline.lancer.rules.items.marks import Timer, remove_mark
from scramline.lancer.rules.items.uses import actions_of
from scramline.lancer.rules.reactor import reload
from scramline.lancer.triggers.dispatch import consult
from scramline.lancer.triggers.kinds import (
    AfterTableResult,
    BeforeAttackRoll,
    BeforeDamage,
    ExemptionQuery,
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
OWNERS_NEXT_TURN = Timer(1, clock="owner")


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
