"""An attack: one roll for each target, then one damage roll for all."""

from msgspec import structs

from scramline.chance import Modifier
from scramline.game import Choice, Event
from scramline.lancer.attack_dice import AttackRoll, DamageDice, DamageRoll, Outcome
from scramline.lancer.brace import take_attack
from scramline.lancer.checks import edges_of
from scramline.lancer.conditions import Immune, clear, drop, inflict
from scramline.lancer.dice import D20, Die, half
from scramline.lancer.harm import take_hit
from scramline.lancer.heat import take_heat
from scramline.lancer.hooks import GearRule, hooked
from scramline.lancer.shots import Hit, Shot, Term
from scramline.lancer.state import Mech, Play

INVISIBLE = Die(title="Invisible target", deed="looks for an Invisible target", needs=4, verdicts=("a miss", "found"))

Ids = tuple[int, ...]
Outcomes = tuple[Outcome, ...]


class Struck(Event, frozen=True):
    """For the buttons' chance to hit. The roll has said it already."""

    other: str


class Reliable(Event, frozen=True):
    weapon: str
    amount: int
    says = "{unit}'s {weapon} is Reliable, and deals {amount}."


class Overkilled(Event, frozen=True):
    heat: int
    says = "Overkill costs {unit} {heat} heat."


def attack(play: Play, attacker: Mech, shot: Shot, targets: Ids) -> None:
    if attacker.destroyed:
        return
    for rule in hooked(attacker, GearRule.aim):
        shot = rule.aim(play, attacker, shot)
    edges = shot.edges + edges_of(attacker, "attack")
    if shot.kind == "ranged" and attacker.has("engaged"):
        edges += (Modifier(-1, "Engaged"),)
    play.then(_roll_to_hit, attacker, structs.replace(shot, edges=edges), targets, ())
    if attacker.has("hidden"):
        play.then(clear, attacker, "hidden")


def _roll_to_hit(play: Play, attacker: Mech, shot: Shot, targets: Ids, outcomes: Outcomes) -> None:
    outcomes += (_roll_against(play, attacker, shot, play.world.by_id(targets[len(outcomes)])),)
    if len(outcomes) < len(targets):
        play.then(_roll_to_hit, attacker, shot, targets, outcomes)
        return
    if any(outcomes):
        for rule in hooked(attacker, GearRule.on_hit):
            shot = rule.on_hit(play, attacker, shot)
    nothing = Hit(ap=shot.ap, dealer=attacker.id)
    play.then(_roll_damage, attacker, structs.replace(shot, edges=()), targets, outcomes, (nothing,) * len(targets))


def _roll_against(play: Play, attacker: Mech, shot: Shot, target: Mech) -> Outcome:
    if target.destroyed:
        return Outcome.MISS
    if shot.kind == "tech" and target.has("shut down"):
        play.tell(Immune(target.name, "tech", "Shut Down"))
        return Outcome.MISS
    if target.has("invisible") and not play.roll(attacker, INVISIBLE):
        return Outcome.MISS
    roll = AttackRoll(
        title=f"{shot.name} attack",
        deed=f"fires {shot.name}" if shot.kind == "ranged" else f"attacks {{other}} with {shot.name}",
        other=target.name,
        dice=D20(shot.edges + _edges_against(play, attacker, shot, target)),
        modifiers=shot.modifiers,
        defense=target.stat("e_defense") if shot.smart or shot.kind == "tech" else target.evasion,
        can_crit=shot.kind != "tech",
    )
    if outcome := play.roll(attacker, roll):
        play.tell(Struck(attacker.name, target.name))
    return outcome


def _edges_against(play: Play, attacker: Mech, shot: Shot, target: Mech) -> tuple[Modifier, ...]:
    edges = []
    if shot.kind == "ranged" and not shot.seeking and (cover := shot.cover or int(target.has("soft cover"))):
        edges.append(Modifier(-cover, "hard cover" if cover > 1 else "soft cover"))
    if target.has("prone"):
        edges.append(Modifier(1, "Prone target"))
    if target.has("braced"):
        edges.append(Modifier(-1, "Braced target"))
    if target.has("lock on"):
        title = "Spend the target's Lock On for +1 Accuracy?"
        offer = Choice(unit=attacker.name, title=title, options=("spend", "keep"), default=("spend",), quiet=True)
        if play.choose(offer) == "spend":
            drop(target, "lock on")
            edges.append(Modifier(1, "Lock On"))
    return tuple(edges)


def _roll_damage(
    play: Play, attacker: Mech, shot: Shot, targets: Ids, outcomes: Outcomes, hits: tuple[Hit, ...], done: int = 0
) -> None:
    """Rolls one type of damage, and comes back for the next. The weapon's own come before any bonus."""
    if done == sum(not term.bonus for term in shot.damage):
        hits = tuple(_at_least_reliable(play, attacker, shot, hit) for hit in hits)
    if done == len(shot.damage):
        for target, outcome, hit in zip(targets, outcomes, hits, strict=True):
            _land(play, attacker, play.world.by_id(target), shot, outcome, hit)
        return
    term = sorted(shot.damage, key=lambda term: term.bonus)[done]
    reached = outcomes[:1] + (Outcome.MISS,) * (len(outcomes) - 1) if term.first_only else outcomes
    amounts, ones = _roll_term(play, attacker, shot, term, reached)
    if term.bonus and len(targets) > 1 and term.type != "heat":
        amounts = tuple(map(half, amounts))
    hits = tuple(hit.plus(term.type, amounts[outcome]) for hit, outcome in zip(hits, reached, strict=True))
    play.then(_roll_damage, attacker, shot, targets, outcomes, hits, done + 1)
    if ones:
        play.then(_overkill, attacker, ones)


def _roll_term(play: Play, attacker: Mech, shot: Shot, term: Term, outcomes: Outcomes) -> tuple[tuple[int, ...], int]:
    """The damage for each `Outcome`, and the 1s that Overkill rerolled."""
    amount = term.amount
    if not amount.count or not any(outcomes):
        return (0, amount.bonus, amount.bonus), 0
    overkill = shot.overkill and amount.sides > 1
    dice = DamageDice(amount.count, amount.sides, Outcome.HIT in outcomes, Outcome.CRITICAL in outcomes, overkill)
    plain, critical, ones = play.roll(attacker, DamageRoll(title=term.title, dice=dice, bonus=amount.bonus))
    return (0, plain, critical), ones


def _at_least_reliable(play: Play, attacker: Mech, shot: Shot, hit: Hit) -> Hit:
    if (short := shot.reliable - sum(amount for kind, amount in hit.parts if kind != "heat")) <= 0:
        return hit
    play.tell(Reliable(attacker.name, shot.name, shot.reliable))
    return hit.plus(next((term.type for term in shot.damage if term.type != "heat"), "kinetic"), short)


def _land(play: Play, attacker: Mech, target: Mech, shot: Shot, outcome: Outcome, hit: Hit) -> None:
    if not outcome:
        take_hit(play, target, hit)  # what Reliable deals on a miss cannot be Braced against
        return
    take_attack(play, target, hit)
    for effect in shot.inflicts:
        play.then(inflict, target, effect)
        if shot.mutual:
            play.then(inflict, attacker, effect)


def _overkill(play: Play, attacker: Mech, ones: int) -> None:
    play.tell(Overkilled(attacker.name, ones))
    take_heat(play, attacker, ones, own=True)
