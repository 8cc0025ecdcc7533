"""What several items do alike: ask the owner, remember, act once a round, keep a counter, make a shot energy."""

from msgspec import structs

from scramline.game import Choice
from scramline.lancer.model.shots import Shot
from scramline.lancer.model.state import Mech, Play, adding, tallied
from scramline.lancer.model.statuses import Status, with_status
from scramline.lancer.rules.actions import spent_for_now
from scramline.lancer.rules.hooks import GearRule

SOFT_COVER = Status("soft cover", 1, early=True)


def agrees(play: Play, mech: Mech, rule: GearRule, question: str, default: bool) -> bool:
    title, usual = f"{rule.item.name}: {question}?", ("yes" if default else "no",)
    return play.choose(Choice(unit=mech.name, title=title, options=("yes", "no"), default=usual)) == "yes"


def remember(mech: Mech, effect: Status) -> None:
    mech.effects = with_status(mech.effects, effect)


def once_a_round(play: Play, mech: Mech, rule: GearRule) -> bool:
    """Whether the item may act, in which case it now has."""
    if ready := rule.item.name not in mech.used_this_round:
        mech.used_this_round = adding(mech.used_this_round, rule.item.name)
        spent_for_now(play.world, mech)
    return ready


def once_a_turn(play: Play, mech: Mech, memory: str) -> bool:
    """Likewise. The item lists the memory in its `remembers`."""
    if ready := not mech.has(memory):
        remember(mech, Status(memory, 0))
        spent_for_now(play.world, mech)
    return ready


def count(mech: Mech, counter: str) -> int:
    return dict(mech.counters).get(counter, 1)


def set_count(mech: Mech, counter: str, value: int) -> None:
    mech.counters = tallied(mech.counters, counter, value)


def as_energy(shot: Shot) -> Shot:
    terms = (structs.replace(t, type="energy") if t.type in ("kinetic", "explosive") else t for t in shot.damage)
    return structs.replace(shot, damage=tuple(terms))
