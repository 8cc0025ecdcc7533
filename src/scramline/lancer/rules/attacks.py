"""An attack: one roll for each target, then one damage roll for all."""

from msgspec import Struct, structs

from scramline.chance import Modifier
from scramline.game import Choice, Event
from scramline.grid import Cell
from scramline.lancer.map.attacks import objects
from scramline.lancer.map.attacks.firing import CoverFound, cover_against
from scramline.lancer.map.grapple import seize
from scramline.lancer.map.movement.pushes import knock_back
from scramline.lancer.model.attack_dice import AttackResult, AttackRoll, DamageDice, DamageRoll, FacedAttackRoll
from scramline.lancer.model.dice import D20, Die, half
from scramline.lancer.model.overkill import Counting, Ones
from scramline.lancer.model.shots import Against, Hit, Shot, Term
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.rules.checks import edges_of
from scramline.lancer.rules.conditions import Immune, drop, inflict, reveal
from scramline.lancer.rules.harm import land_hit, take_hit
from scramline.lancer.rules.heat import take_heat
from scramline.lancer.rules.tallies import score
from scramline.lancer.triggers.dispatch import (
    announce,
    anyone_hears,
    change,
    consult,
    gear_hears,
    heard,
    interrupt,
    within_touch,
)
from scramline.lancer.triggers.kinds import (
    AfterCrit,
    AfterHit,
    AfterMiss,
    AfterPush,
    AfterTargeting,
    AttackOver,
    BeforeAttack,
    BeforeAttackDamage,
    BeforeAttackResult,
    BeforeAttackRoll,
    BeforeAttackTotal,
    BeforeCover,
    BeforeDamage,
    BeforeDamageRoll,
    BeforeOverkill,
    BeforeTerrainDamage,
    CoverQuery,
    CoverWorthQuery,
    ExemptionQuery,
    TargetQuery,
)

INVISIBLE = Die(title="Invisible target", deed="looks for {other}", needs=4, verdicts=("a miss", "found"))
LOCK_ON = Modifier(1, "Lock On")
COVER = {"soft": 1, "hard": 2}
HITS = {AttackResult.HIT: AfterHit, AttackResult.CRITICAL: AfterCrit}
LOCK_ON_SPENT, NATURAL_20 = "lock on spent", "natural 20"  # among a shot's notes
ROLLED_ONCE = "rolled once"  # and this, for a critical hit whose damage is that of a plain one
AFTER_THE_ROLL = (AfterCrit, AfterMiss, AttackOver, BeforeAttackDamage, BeforeOverkill)  # have the shot

Ids = tuple[int, ...]
Results = tuple[AttackResult, ...]
NO_ONES = Ones()


class Struck(Event, frozen=True):
    """For the buttons' chance to hit. The roll has said it already."""

    other: str


class Reliable(Event, frozen=True):
    weapon: str
    amount: int
    says = "{unit}'s {weapon} is Reliable, and deals {amount}."


class DamageByHand(Event, frozen=True):
    weapon: str
    says = "{unit}'s {weapon} has no damage entered: the table deals it, or adds it to the attack as bonus damage."


class Overkilled(Event, frozen=True):
    heat: int
    says = "Overkill costs {unit} {heat} heat."


def attack(play: Play, attacker: Mech, shot: Shot, targets: Ids) -> None:
    if attacker.destroyed:
        return
    if anyone_hears(play, TargetQuery):
        query = TargetQuery(attacker, attacker, kind=shot.kind, name=shot.name)
        if not (targets := tuple(unit.id for unit in within_touch(play, query, map(play.world.by_id, targets)))):
            return
    if anyone_hears(play, AfterTargeting):
        for target in targets:
            announce(play, AfterTargeting(play.world.by_id(target), attacker, shot=shot))
        play.then(_declare, attacker, shot, targets)
    else:
        _declare(play, attacker, shot, targets)


def _declare(play: Play, attacker: Mech, shot: Shot, targets: Ids) -> None:
    if attacker.destroyed:
        return
    if (declared := change(play, BeforeAttack(play.world.by_id(targets[0]), attacker, shot=shot))).averted:
        return
    shot, targets = declared.shot, tuple(dict.fromkeys((declared.target.id, *targets[1:])))
    play.then(_roll_to_hit, attacker, structs.replace(shot, edges=_own_edges(play, attacker, shot)), targets, ())
    reveal(play, attacker)


def attack_object(play: Play, attacker: Mech, shot: Shot, cell: Cell, *others: Cell) -> None:
    """A solid or a wreck has no cover, and sets off no gear but what answers `BeforeTerrainDamage`.

    The `others` in an area share its rolls.
    """
    if attacker.destroyed or not (thing := objects.thing_at(play.world, cell)):
        return
    roll = AttackRoll(
        title=f"{shot.name} attack on terrain",
        purpose="attack roll",
        deed=f"attacks {thing.name} with {shot.name}",
        dice=D20(_own_edges(play, attacker, shot)),
        modifiers=shot.modifiers,
        defense=objects.OBJECT_E_DEFENSE if shot.smart else objects.OBJECT_EVASION,
        can_crit=True,
    )
    result = AttackResult.HIT if shot.sure else play.roll(attacker, roll)
    hit, ones = Hit(ap=shot.ap, irreducible=shot.irreducible), NO_ONES
    for term in shot.damage:
        amounts, rerolled = _roll_term(play, attacker, shot, term, (result,), "")
        hit, ones = hit.plus(term.type, amounts[result]), ones + rerolled
    _batter(play, attacker, shot, result, _at_least_reliable(play, attacker, shot, hit), (cell, *others))
    if ones:
        play.then(_overkill, attacker, ones)
    reveal(play, attacker)


def _batter(play: Play, attacker: Mech, shot: Shot, result: AttackResult, hit: Hit, cells: tuple[Cell, ...]) -> None:
    critical = result == AttackResult.CRITICAL
    blows = (BeforeTerrainDamage(attacker, shot=shot, hit=hit, cell=cell, critical=critical) for cell in cells)
    answered = (change(play, blow) if result else blow for blow in blows)
    if landed := tuple((blow.cell, blow.hit) for blow in answered if not blow.averted and blow.hit.parts):
        play.then(objects.damage_each, attacker, landed)


def _own_edges(play: Play, attacker: Mech, shot: Shot) -> tuple[Modifier, ...]:
    edges = shot.edges + edges_of(play, attacker, "attack", shot.kind)
    return (*edges, Modifier(-1, "Engaged")) if shot.kind == "ranged" and attacker.has("engaged") else edges


def _roll_to_hit(play: Play, attacker: Mech, shot: Shot, targets: Ids, results: Results) -> None:
    target = play.world.by_id(targets[len(results)])
    roll, shot = _aim(play, attacker, shot, target)
    if isinstance(roll, AttackResult):
        _after_roll(play, attacker, shot, targets, (*results, roll))
    elif _is_answered(play, attacker, shot, target, roll):
        play.go_on(_roll_and_answer, attacker, shot, targets, results, roll)
    else:
        result = play.roll(attacker, roll)
        _count(play, attacker, target, result)
        _after_roll(play, attacker, shot, targets, (*results, result))


def _after_roll(play: Play, attacker: Mech, shot: Shot, targets: Ids, results: Results) -> None:
    if len(results) < len(targets):
        play.then(_roll_to_hit, attacker, shot, targets, results)
        return
    if any(results):
        struck = [(play.world.by_id(target), result) for target, result in zip(targets, results, strict=True) if result]
        hits = tuple(HITS[result](target, attacker, shot=shot) for target, result in struck)
        rolling = change(play, BeforeDamageRoll(hits[0].target, attacker, shot=shot, hits=hits))
        taken_by = {old.target.id: new.target.id for old, new in zip(hits, rolling.hits, strict=True)}
        shot, targets = rolling.shot, tuple(taken_by.get(target, target) for target in targets)
        if shot.weapon and not shot.damage:
            play.tell(DamageByHand(attacker.name, shot.name))
    # Odds share the work on shots that are equal, so it keeps only what can still matter.
    shot = structs.replace(shot, edges=(), cover="", against=())
    if not gear_hears(play, AFTER_THE_ROLL):
        shot = structs.replace(shot, action="", modifiers=())
    play.then(roll_damage, attacker, shot, targets, results)


def _aim(play: Play, attacker: Mech, shot: Shot, target: Mech) -> tuple[AttackRoll | AttackResult, Shot]:
    """The roll to make, or the result if it takes none. Gives the shot too, as gear may have changed it."""
    if target.destroyed:
        return AttackResult.MISS, shot
    if shot.kind == "tech" and target.has("shut down"):
        play.tell(Immune(target.name, "tech", "Shut Down"))
        return AttackResult.MISS, shot
    if shot.sure:
        _count(play, attacker, target, AttackResult.HIT)
        return AttackResult.HIT, shot
    unseen = target.has("invisible") and not consult(
        play, ExemptionQuery(attacker, target, to="invisible", name=shot.name)
    )
    if unseen and not play.roll(attacker, structs.replace(INVISIBLE, other=target.name)):
        return AttackResult.MISS, shot
    if (aim := change(play, BeforeAttackRoll(target, attacker, shot=shot))).averted:
        return AttackResult.MISS, aim.shot
    shot, edges = aim.shot, _edges_against(play, attacker, aim.shot, target, aim.edges)
    if LOCK_ON in edges:
        shot = shot.noting(target.id, LOCK_ON_SPENT)
    if shot.unhindered and (net := D20(shot.edges + edges).net) < 0:
        edges += (Modifier(-net, shot.name),)
    roll = AttackRoll(
        title=f"{shot.name} attack",
        purpose="attack roll",
        deed=f"fires {shot.name}" if shot.kind == "ranged" else f"attacks {{other}} with {shot.name}",
        other=target.name,
        dice=D20(shot.edges + edges, aim.counts_as),
        modifiers=shot.modifiers,
        defense=target.stat("e_defense") if shot.smart or shot.kind == "tech" else target.evasion,
        can_crit=shot.kind != "tech",
    )
    return roll, shot


def _count(play: Play, attacker: Mech, target: Mech, result: AttackResult) -> None:
    if result:
        play.tell(Struck(attacker.name, target.name))
        score(play, attacker, result)


def _is_answered(play: Play, attacker: Mech, shot: Shot, target: Mech, roll: AttackRoll) -> bool:
    """The face of the d20 is read only if gear answers this very attack, as odds must then follow more outcomes."""
    if not (anyone_hears(play, BeforeAttackResult) or anyone_hears(play, BeforeAttackTotal)):
        return False
    return any(heard(play, trigger) for trigger in _about_roll(attacker, shot, target, roll))


def _about_roll(
    attacker: Mech, shot: Shot, target: Mech, roll: AttackRoll
) -> tuple[BeforeAttackTotal, BeforeAttackResult]:
    """The triggers of a roll, still without what it comes to."""
    faced = FacedAttackRoll.of(roll)
    rolled = BeforeAttackResult(target, attacker, shot=shot, roll=faced, result=AttackResult.MISS, face=1)
    return BeforeAttackTotal(target, attacker, shot=shot, roll=roll, score=0), rolled


def _roll_and_answer(play: Play, attacker: Mech, shot: Shot, targets: Ids, results: Results, roll: AttackRoll) -> None:
    target = play.world.by_id(targets[len(results)])
    total, rolled = _about_roll(attacker, shot, target, roll)
    if heard(play, total):
        score, face = play.roll(attacker, rolled.roll.scored())
        result = roll.reading(change(play, structs.replace(total, score=score)).score)
    else:
        result, face = play.roll(attacker, rolled.roll)
    final = change(play, structs.replace(rolled, result=result, face=face))
    shot = final.shot.noting(target.id, NATURAL_20) if final.face == 20 else final.shot
    _count(play, attacker, target, final.result)
    play.go_on(_after_roll, attacker, shot, targets, (*results, final.result))


def _edges_against(
    play: Play, attacker: Mech, shot: Shot, target: Mech, from_gear: tuple[Modifier, ...]
) -> tuple[Modifier, ...]:
    called = next((each for each in shot.against if each.target == target.name), Against(target.name))
    edges = [Modifier(called.accuracy, "called")] if called.accuracy else []
    cover = _cover(play, attacker, shot, target, called.cover or shot.cover)
    if cover in COVER and not change(play, BeforeCover(target, attacker, shot=shot, cover=cover)).averted:
        worth = max((said for _, said in consult(play, CoverWorthQuery(target, cover=cover))), default=COVER[cover])
        edges.append(Modifier(-worth, f"{cover} cover"))
    if target.has("prone"):
        edges.append(Modifier(1, "Prone target"))
    edges += from_gear
    if target.has("lock on"):
        title = "Spend the target's Lock On for +1 Accuracy?"
        offer = Choice(unit=attacker.name, title=title, options=("spend", "keep"), default=("spend",), quiet=True)
        if play.choose(offer) == "spend":
            drop(target, "lock on")
            edges.append(LOCK_ON)
    return tuple(edges)


def _cover(play: Play, attacker: Mech, shot: Shot, target: Mech, called: str) -> str:
    """Ruling: to call cover against a weapon that can be thrown is to throw it."""
    if shot.seeking or not (shot.kind == "ranged" or shot.thrown):
        return ""
    if play.world.map:
        called = cover_against(play, attacker, shot, target, called)
    for rule, given in consult(play, CoverQuery(target, attacker)) if called != "none" else ():
        if COVER[given] > COVER.get(called, 0):
            called = given
            play.tell(CoverFound(attacker.name, target.name, f"{given} cover: {rule.name}"))
    return "soft" if shot.kind == "ranged" and called not in COVER and target.has("soft cover") else called


def roll_damage(play: Play, attacker: Mech, shot: Shot, targets: Ids, results: Results) -> None:
    nothing = (Hit(ap=shot.ap, dealer=attacker.id, irreducible=shot.irreducible),) * len(targets)
    if not _lands_apart(play, attacker, shot, targets, results):
        _roll_terms(play, attacker, shot, targets, results, nothing)
        return
    play.then(_roll_terms, attacker, _damage_alone(shot), targets, results, nothing, 0, NO_ONES, True)
    _follow(play, attacker, play.world.by_id(targets[0]), shot, results[0])
    _finish(play, attacker, shot, targets, results)
    if shot.overkill:
        play.then(_overkill_put_off, attacker)


def _lands_apart(play: Play, attacker: Mech, shot: Shot, targets: Ids, results: Results) -> bool:
    """Whether gear hears the attack, but nothing has a say in its damage.

    What follows the damage is then known before it is rolled. So odds work that out once and not for each amount, and
    follow the amounts once for all the shots that deal the same.
    """
    if len(targets) > 1 or shot.things or not gear_hears(play, AFTER_THE_ROLL):
        return False
    target, kind = play.world.by_id(targets[0]), BeforeAttackDamage if results[0] else BeforeDamage
    if shot.overkill and heard(play, BeforeOverkill(target, attacker, shot=shot, hit=Hit(), ones=NO_ONES)):
        return False
    return not heard(play, kind(target, attacker, hit=Hit(), shot=shot))


def _damage_alone(shot: Shot) -> Shot:
    """With only what its damage depends on."""
    notes = tuple(note for note in shot.notes if note[1] == ROLLED_ONCE)
    return Shot(
        name=shot.name, kind=shot.kind, damage=shot.damage, reliable=shot.reliable, overkill=shot.overkill,
        spread=shot.spread, halved=shot.halved, notes=notes,
    )  # fmt: skip


def _roll_terms(
    play: Play, attacker: Mech, shot: Shot, targets: Ids, results: Results, hits: tuple[Hit, ...], done: int = 0,
    ones: Ones = NO_ONES, apart: bool = False,
) -> None:  # fmt: skip
    """Rolls one type of damage, and comes back for the next. The weapon's own come before any bonus."""
    if done == sum(not term.bonus for term in shot.damage):
        hits = tuple(_at_least_reliable(play, attacker, shot, hit) for hit in hits)
        if shot.things:  # they take a plain hit if anybody does
            least = min(range(len(targets)), key=lambda index: (not results[index], results[index]))
            _batter(play, attacker, shot, results[least], hits[least], shot.things)
    if done == len(shot.damage):
        landing = Landing(attacker, targets, results, hits)
        if apart:
            landing.land_apart(play, shot, ones)
        elif ones and anyone_hears(play, BeforeOverkill):
            target = play.world.by_id(targets[0])
            interrupt(play, BeforeOverkill(target, attacker, shot=shot, hit=hits[0], ones=ones), landing)
        else:
            landing.land(play, shot, ones)
        return
    term = sorted(shot.damage, key=lambda term: term.bonus)[done]
    takers = [each for each in (targets[:1] if term.first_only else targets) if each in (term.only or targets)]
    reached = tuple(r if target in takers else AttackResult.MISS for target, r in zip(targets, results, strict=True))
    if shot.notes:
        once = [target for target, note in shot.notes if note == ROLLED_ONCE]
        reached = tuple(min(r, AttackResult.HIT) if t in once else r for t, r in zip(targets, reached, strict=True))
    victim = "" if shot.spread else play.world.by_id(targets[0]).name
    amounts, rerolled = _roll_term(play, attacker, shot, term, reached, victim)
    if term.bonus and len(targets) > 1 and term.type != "heat":
        amounts = tuple(map(half, amounts))
    hits = tuple(hit.plus(term.type, amounts[result]) for hit, result in zip(hits, reached, strict=True))
    play.then(_roll_terms, attacker, shot, targets, results, hits, done + 1, ones + rerolled, apart)


class Landing(Struct, frozen=True):
    """An attack whose damage is all rolled."""

    attacker: Mech
    targets: Ids
    results: Results
    hits: tuple[Hit, ...]

    def __call__(self, play: Play, overkill: BeforeOverkill) -> None:
        structs.replace(self, hits=(overkill.hit, *self.hits[1:])).land(play, overkill.shot, overkill.ones)

    def land(self, play: Play, shot: Shot, ones: Ones) -> None:
        attacker = self.attacker
        for target, result, hit in zip(map(play.world.by_id, self.targets), self.results, self.hits, strict=True):
            kind = BeforeAttackDamage if result else BeforeDamage  # a miss may still deal Reliable damage
            take_hit(play, target, hit.half() if shot.halved else hit, kind, shot)
            _follow(play, attacker, target, shot, result)
        _finish(play, attacker, shot, self.targets, self.results)
        if ones:
            play.then(_overkill, attacker, ones)

    def land_apart(self, play: Play, shot: Shot, ones: Ones) -> None:
        """All that follows the damage is waiting already."""
        if (hit := self.hits[0]).parts:
            land_hit(play, play.world.by_id(self.targets[0]), hit.half() if shot.halved else hit, self.attacker)
        if shot.overkill:
            play.world.overkills += (ones,)


def _finish(play: Play, attacker: Mech, shot: Shot, targets: Ids, results: Results) -> None:
    if anyone_hears(play, AttackOver):
        struck = tuple(play.world.by_id(target) for target, result in zip(targets, results, strict=True) if result)
        announce(play, AttackOver(play.world.by_id(targets[0]), attacker, shot=shot, struck=struck))


def _roll_term(
    play: Play, attacker: Mech, shot: Shot, term: Term, results: Results, victim: str
) -> tuple[tuple[int, ...], Ones]:
    """The damage for each `AttackResult`, and the 1s that Overkill rerolled."""
    amount = term.amount
    if not amount.count or not any(results):
        return (0, amount.bonus, amount.bonus), NO_ONES
    overkill = shot.overkill and amount.sides > 1
    dice = DamageDice(
        amount.count, amount.sides, AttackResult.HIT in results, AttackResult.CRITICAL in results, overkill
    )
    purpose = "bonus damage" if term.bonus else "damage roll"
    roll = DamageRoll(title=term.title, purpose=purpose, other=victim, dice=dice, bonus=amount.bonus)
    plain, critical, ones = play.roll(attacker, roll)
    return (0, plain, critical), ones


def _at_least_reliable(play: Play, attacker: Mech, shot: Shot, hit: Hit) -> Hit:
    if (short := shot.reliable - sum(amount for kind, amount in hit.parts if kind != "heat")) <= 0:
        return hit
    play.tell(Reliable(attacker.name, shot.name, shot.reliable))
    return hit.plus(next((term.type for term in shot.damage if term.type != "heat"), "kinetic"), short)


def _follow(play: Play, attacker: Mech, target: Mech, shot: Shot, result: AttackResult) -> None:
    """Ask for what comes after the damage to one target."""
    if not result:
        announce(play, AfterMiss(target, attacker, shot=shot))
        return
    for status in shot.inflicts:
        play.then(inflict, target, status, attacker)
        if shot.mutual:
            play.then(inflict, attacker, status)
    if shot.mutual and play.world.map:
        play.then(seize, attacker, target)
    # With no map Knockback is left to the table, unless gear answers it.
    if shot.knockback and (play.world.map or heard(play, AfterPush(target, attacker, spaces=0, collided=False))):
        play.then(knock_back, attacker, shot, target)
    announce(play, HITS[result](target, attacker, shot=shot))


def count_ones(play: Play, attacker: Mech, ones: Ones) -> int:
    return play.roll(attacker, Counting(title="Overkill", ones=ones)) if ones.uncounted else ones.counted


def _overkill_put_off(play: Play, attacker: Mech) -> None:
    ones, play.world.overkills = play.world.overkills[-1], play.world.overkills[:-1]
    _overkill(play, attacker, ones)


def _overkill(play: Play, attacker: Mech, ones: Ones) -> None:
    if heat := count_ones(play, attacker, ones):
        play.tell(Overkilled(attacker.name, heat))
        take_heat(play, attacker, heat, own=True)
