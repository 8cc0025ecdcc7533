"""What HORUS items share: answers by an action's name, small harms, picks and reactions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from msgspec import structs

from scramline.game import Choice
from scramline.lancer.effects.playing import WrittenRule
from scramline.lancer.gear.auras import is_character
from scramline.lancer.gear.doing import pick
from scramline.lancer.map.attacks import firing
from scramline.lancer.map.attacks.targeting import Limit, unit_refusal
from scramline.lancer.map.bodies import hostile, is_revealed
from scramline.lancer.model.equipment import Skill, Weapon
from scramline.lancer.model.shots import Hit, read_damage
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.actions import reaction_refusals
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.combat.areas import caught_in, distance
from scramline.lancer.rules.combat.weapons import armed, is_jammed, item_refusals, tag_refusals
from scramline.lancer.rules.conditions import inflict
from scramline.lancer.rules.harm import rolled_by_dealer, take_hit
from scramline.lancer.rules.items.drones import drones_of
from scramline.lancer.rules.items.marks import THIS_TURN, is_marked, put_mark, remove_mark
from scramline.lancer.triggers.kinds import AfterHit, AfterLentAction, AfterTargeting, AfterUse, BeforeAttack
from scramline.lancer.triggers.rules import GearRule, Rule, agrees, on, preference

R = TypeVar("R", bound=GearRule)
STUNNED_ONCE = "Stunned once"


def on_hit(action: str) -> Callable[[Callable[[R, Play, Mech, Mech], None]], Callable[..., None]]:
    """The method is given `(play, owner, target)` when the tech attack of this name has hit."""

    def wrap(method: Callable[[R, Play, Mech, Mech], None]) -> Callable[..., None]:
        @on(AfterHit)
        def answer(rule: R, play: Play, owner: Mech, hit: AfterHit) -> None:
            if hit.shot.name == action and hit.shot.kind == "tech" and not hit.target.destroyed:
                rule.sign(play, owner, "takes effect" if action == rule.name else f"runs {action}")
                method(rule, play, owner, hit.target)

        return answer

    return wrap


def on_use(action: str) -> Callable[[Callable[[R, Play, Mech, AfterUse], None]], Callable[..., None]]:
    """The method hears only this one of the item's actions."""

    def wrap(method: Callable[[R, Play, Mech, AfterUse], None]) -> Callable[..., None]:
        @on(AfterUse)
        def answer(rule: R, play: Play, owner: Mech, use: AfterUse) -> None:
            if use.action == action:
                method(rule, play, owner, use)

        return answer

    return wrap


def harm(play: Play, dealer: Mech, unit: Mech, damage: str, ap: bool = False) -> None:
    """Damage as a sheet writes it, which the dealer rolls."""
    if not unit.destroyed:
        hit = Hit(ap=ap, dealer=dealer.id)
        for term in read_damage(damage):
            own = dealer is unit  # gear that raises what it deals should not raise what it pays
            amount = play.total(unit, term.title, term.amount) if own else rolled_by_dealer(play, dealer, term)
            hit = hit.plus(term.type, amount)
        take_hit(play, unit, hit)


def hack(play: Play, owner: Mech, unit: Mech, *conditions: str) -> None:
    """Conditions that tech causes, until the end of the unit's next turn."""
    for name in conditions:
        inflict(play, unit, Status(name, 1, "tech"), owner)


def stun_once(play: Play, owner: Mech, rule: Rule, unit: Mech, by_tech: bool = False) -> None:
    """A Systems save against Stunned, for a unit that this item has not yet Stunned in the fight."""
    if not (is_marked(unit, owner, rule, STUNNED_ONCE) or save(play, unit, "systems", owner, ("stunned",))):
        put_mark(play, unit, owner, rule, name=STUNNED_ONCE)
        inflict(play, unit, Status("stunned", 1, "tech" if by_tech else ""), owner)


def pick_unit(play: Play, owner: Mech, title: str, units: Iterable[Mech]) -> Mech | None:
    """Of those that the GM has revealed. A script takes the first enemy, or else the first."""
    known = sorted((u for u in units if is_revealed(play.world, u)), key=lambda unit: not hostile(owner, unit))
    return play.world.unit(pick(play, owner, title, (unit.name for unit in known))) if known else None


def pick_victims(play: Play, owner: Mech, rule: Rule, units: Sequence[Mech]) -> list[Mech]:
    """All the enemies among them. The owner is asked only if its own side is there too."""
    shown = [unit for unit in units if is_revealed(play.world, unit)]
    foes = tuple(unit.name for unit in shown if hostile(owner, unit))
    if len(foes) < len(shown):
        names = tuple(unit.name for unit in shown)
        title = f"{rule.name}: whom does it affect?"
        foes = play.choose_many(Choice(unit=owner.name, title=title, options=names, default=foes, many=True))
    return [unit for unit in units if unit.name in foes or (unit not in shown and hostile(owner, unit))]


def characters_near(play: Play, centre: Mech, radius: int, rule: Rule) -> list[Mech]:
    return caught_in(play, centre, radius, rule.name, among=is_character)


def in_range(world: LancerWorld, mech: Mech, unit: Mech, spaces: int, sight: bool = True) -> bool:
    """As for an attack, it is taken to be unless positions say otherwise."""
    if world.map:
        return not unit_refusal(world, mech, unit, Limit(spaces, "its reach"), sight)
    return (distance(world, mech, unit) or 0) <= spaces


def in_sensors(world: LancerWorld, mech: Mech, unit: Mech, sight: bool = False) -> bool:
    return in_range(world, mech, unit, mech.stat("sensors"), sight)


def can_target(world: LancerWorld, unit: Mech) -> bool:
    return unit.present and not (unit.destroyed or unit.has("hidden")) and is_revealed(world, unit)


def afield(world: LancerWorld, owner: Mech, *roles: str) -> list[Mech]:
    """Its drones of these roles that are on the field; with none named, all."""
    found = drones_of(world, owner).items()
    return [drone for role, drone in found if (role in roles or not roles) and _stands(drone)]


def _stands(drone: Mech) -> bool:
    return drone.present and not (drone.destroyed or drone.sheet.solid)


def will_react(play: Play, owner: Mech, rule: Rule, name: str, question: str, default: bool = True) -> bool:
    """Whether it can take the reaction, and wants to. The caller then pays with `take_reaction`."""
    return not any(reaction_refusals(play.world, owner, name)) and agrees(play, owner, rule, question, default)


def will_fire(play: Play, owner: Mech, rule: Rule, question: str) -> bool:
    """A weapon that fires by itself asks first if that would end Hidden, and a script then declines."""
    if owner.has("hidden") and preference(owner, rule) != "never":
        return pick(play, owner, f"{rule.name}: {question}, and end Hidden?", ("no", "yes")) == "yes"
    return agrees(play, owner, rule, question, True)


def is_set_to_ask(owner: Mech, rule: Rule) -> bool:
    """By its player, who then gets the offers that are seldom wanted too."""
    return (rule.name, "ask") in owner.preferences


def can_fire(world: LancerWorld, mech: Mech, weapon: Weapon, target: Mech) -> bool:
    """Whether it is loaded and has the shot."""
    if is_jammed(mech, weapon.name) or any(item_refusals(mech, weapon)) or not can_target(world, target):
        return False
    return not (world.map and firing.refusal(world, mech, weapon, weapon, [target], firing.Aiming()))


def reacting_weapons(world: LancerWorld, mech: Mech, target: Mech) -> list[Weapon]:
    carried = (armed(mech, weapon.name) for weapon in mech.sheet.weapons)
    return [w for w in carried if can_fire(world, mech, w, target) and not any(tag_refusals(mech, w, w, False))]


class Lingering(WrittenRule):
    """What it has put on other units runs its course, even if the item or its owner is destroyed meanwhile."""

    outlives = True

    def works(self, owner: Mech) -> bool:
        return True


class Escapable(Lingering):
    """A unit that bears one of its marks can `take` an action to save against it."""

    escapes: ClassVar[Mapping[str, tuple[str, Skill]]] = {}  # by lent action: the mark, and the save that ends it

    def is_lent(self, world: LancerWorld, owner: Mech, unit: Mech, action: str) -> bool:
        return action in self.escapes and is_marked(unit, owner, self, self.escapes[action][0])

    def free(self, play: Play, owner: Mech, unit: Mech, mark: str) -> None:
        remove_mark(play, unit, owner, self, mark)
        self.sign(play, owner, f"loses its hold on {unit.name}")

    @on(AfterLentAction)
    def struggle(self, play: Play, owner: Mech, lent: AfterLentAction) -> None:
        if lent.action in self.escapes and save(play, lent.target, self.escapes[lent.action][1], owner):
            self.free(play, owner, lent.target, self.escapes[lent.action][0])


class Deterrent(WrittenRule):
    """It acts on an enemy once before each of its attacks, however many targets that has."""

    def deter(self, play: Play, owner: Mech, foe: Mech, target: Mech) -> bool:
        """Gives whether it acted."""
        raise NotImplementedError

    @on(AfterTargeting, by="enemy")
    def notice(self, play: Play, owner: Mech, aim: AfterTargeting) -> None:
        foe = aim.source
        if foe and not is_marked(foe, owner, self) and self.deter(play, owner, foe, aim.target):
            put_mark(play, foe, owner, self, THIS_TURN)

    @on(BeforeAttack, by="enemy")
    def release(self, play: Play, owner: Mech, attack: BeforeAttack) -> Any:
        if attack.source is None or not is_marked(attack.source, owner, self):
            return attack
        remove_mark(play, attack.source, owner, self)
        return structs.replace(attack, averted=attack.source.stunned)
