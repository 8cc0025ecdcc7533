"""A hit of several kinds at once: damage and burn first, then heat."""

from msgspec import structs

from scramline.chance import Total
from scramline.lancer.model.dice import half
from scramline.lancer.model.shots import Hit, Shot, Term
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.rules.damage import dealer_of, take_damage
from scramline.lancer.rules.heat import take_heat
from scramline.lancer.triggers.dispatch import change, interrupt
from scramline.lancer.triggers.kinds import BeforeDamage, BeforeEffectRoll


def rolled_by_gm(play: Play, victim: Mech, term: Term) -> int:
    if not term.amount.count:
        return term.amount.bonus
    deed = f"is dealt {term.amount} {term.type}"
    return play.roll(victim, Total(title=term.title, deed=deed, amount=term.amount, by_gm=True))


def rolled_by_dealer(play: Play, dealer: Mech, term: Term) -> int:
    return play.total(dealer, term.title, change(play, BeforeEffectRoll(dealer, term=term)).term.amount)


def roll_and_take(play: Play, mech: Mech, terms: tuple[Term, ...], hit: Hit) -> None:
    hit = hit.plus(terms[0].type, rolled_by_gm(play, mech, terms[0]))
    if terms[1:]:
        play.then(roll_and_take, mech, terms[1:], hit)
    else:
        take_hit(play, mech, hit)


def take_hit(
    play: Play, mech: Mech, hit: Hit, kind: type[BeforeDamage] = BeforeDamage, shot: Shot | None = None
) -> None:
    if hit.parts:
        interrupt(play, kind(mech, dealer_of(play, hit), hit=hit, shot=shot), _land)


def _land(play: Play, landing: BeforeDamage) -> None:
    land_hit(play, landing.target, landing.hit, landing.source)


def land_hit(play: Play, mech: Mech, hit: Hit, source: Mech | None) -> None:
    """The hit has been announced, or nothing would hear it."""
    if not (heat := hit.of("heat")):
        play.then(take_damage, mech, hit)
        return
    if (damage := without_heat(hit)).parts:
        play.then(take_damage, mech, damage)
    heat, own = half(heat) if hit.halved else heat, source is mech
    play.then(take_heat, mech, heat, own, hit.resisted_by, "heat" not in hit.unresisted)


def without_heat(hit: Hit) -> Hit:
    return structs.replace(hit, parts=tuple(part for part in hit.parts if part[0] != "heat"))
