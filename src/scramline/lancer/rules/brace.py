"""Brace: the reaction that halves one attack, at the price of most of the next turn."""

from collections.abc import Iterator

from msgspec import structs

from scramline.game import Choice, Refusal
from scramline.lancer.model.dice import half
from scramline.lancer.model.shots import Hit
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.actions import cost_refusals, pay, unit_refusals
from scramline.lancer.rules.conditions import gain, immunity, resistance, reveal
from scramline.lancer.rules.damage import reduce
from scramline.lancer.rules.harm import take_hit, without_heat

BRACE, ENDURE = "brace", "no"


def _has_brace(mech: Mech) -> bool:
    """A feature can give it to an NPC, whose sheet then says when it Braces."""
    return mech.sheet.kind == "mech" or mech.sheet.brace in ("auto", "always ask")


def brace_refusals(world: LancerWorld, mech: Mech) -> Iterator[Refusal]:
    if not _has_brace(mech):
        yield Refusal(f"only a player's mech can Brace, and {mech.name} is not one")
    yield from unit_refusals(world, mech, reacting=True)
    yield from cost_refusals(world, mech, "reaction", "Brace")


def brace(play: Play, mech: Mech) -> None:
    pay(play.world, mech, "reaction", "Brace")
    gain(play, mech, Status("braced", 1))
    reveal(play, mech)


def take_attack(play: Play, mech: Mech, hit: Hit) -> None:
    """Take an attack's hit, with the offer to Brace where the sheet asks for one."""
    if mech.sheet.brace == "never" or not _has_brace(mech) or hit.irreducible:
        take_hit(play, mech, hit)
    else:
        play.then(_weigh_brace, mech, hit)


def _weigh_brace(play: Play, mech: Mech, hit: Hit) -> None:
    if hit.parts and not any(brace_refusals(play.world, mech)) and not mech.has("shredded"):
        heat = 0 if immunity(mech, "heat") else hit.of("heat")
        heat = half(heat) if heat and resistance(mech, "heat") else heat
        play.then(_offer_brace, mech, hit, reduce(mech, without_heat(hit)).total, heat)
    else:
        take_hit(play, mech, hit)


def _offer_brace(play: Play, mech: Mech, hit: Hit, damage: int, heat: int) -> None:
    sheet = mech.sheet
    costs = ["structure"] if damage and damage >= mech.hp + mech.overshield else []
    costs += ["stress"] if heat and mech.heat + heat > sheet.heat_cap else []
    if costs or sheet.brace == "always ask":
        stake = f", which would cost it {' and '.join(costs)}" if costs else ""
        title = f"{mech.name} is hit for {hit}{stake}. Brace, to halve it?"
        auto = sheet.brace == "auto"
        offer = Choice(
            unit=mech.name, title=title, options=(BRACE, ENDURE), default=(BRACE if auto else ENDURE,), quiet=auto
        )
        if play.choose(offer) == BRACE:
            brace(play, mech)
            hit = structs.replace(hit, braced=True)
    take_hit(play, mech, hit)
