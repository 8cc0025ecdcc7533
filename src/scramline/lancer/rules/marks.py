"""Marks: what an item puts on a unit for a time, be that its owner, an ally or an enemy."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct, structs

from scramline.lancer.model.sheet import Sheet
from scramline.lancer.model.state import Mark, Mech, Play
from scramline.lancer.model.statuses import Status
from scramline.lancer.rules.conditions import StatusEnded, gain
from scramline.lancer.triggers.dispatch import announce
from scramline.lancer.triggers.kinds import AfterStatusEnd
from scramline.lancer.triggers.rules import Rule, rules_of


class Timer(Struct, frozen=True):
    """It ends with the turn in which `turns` is 0, or if `early` as that turn starts; with None, with the fight."""

    turns: int | None = None
    early: bool = False
    clock: Literal["bearer", "owner", "acting"] = "bearer"  # whose turns count


FOR_THE_FIGHT, THIS_TURN = Timer(), Timer(0, clock="acting")


def is_marked(unit: Mech, owner: Mech, rule: Rule, name: str = "") -> bool:
    return unit.bears(owner.id, rule.name, name or rule.name)


def put_mark(
    play: Play, unit: Mech, owner: Mech, rule: Rule, timer: Timer = FOR_THE_FIGHT, name: str = "",
    status: str = "", figure: tuple[str, int] | None = None,
) -> None:  # fmt: skip
    """It takes the place of the same mark. A `status` and a `figure` last as long as it does."""
    clock = unit.id if timer.clock == "bearer" else owner.id
    if timer.clock == "acting":
        clock = play.world.active or clock
    mark = Mark(rule.name, name or rule.name, owner.id, clock, timer.turns, timer.early, status, figure)
    others = (each for each in unit.marks if _identity(each) != _identity(mark))
    unit.marks = tuple(sorted((*others, mark), key=_identity))
    if status:
        gain(play, unit, Status(status, source="mark"), owner)


def remove_mark(play: Play, unit: Mech, owner: Mech, rule: Rule, name: str = "") -> None:
    _end(play, unit, lambda mark: _identity(mark) == (owner.id, rule.name, name or rule.name))


def drop_marks(unit: Mech, ends: Callable[[Mark], bool]) -> list[Status]:
    """Gives the statuses that ended with them."""
    if not any(map(ends, unit.marks)):
        return []
    unit.marks = tuple(mark for mark in unit.marks if not ends(mark))
    held = {mark.status for mark in unit.marks}
    if loose := [status for status in unit.statuses if status.source == "mark" and status.name not in held]:
        unit.statuses = tuple(status for status in unit.statuses if status not in loose)
    return loose


def tick_marks(play: Play, mech: Mech) -> None:
    """At the start of the unit's turn."""
    for unit in _timed_by(play, mech):
        unit.marks = tuple(
            structs.replace(mark, turns=mark.turns - 1) if mark.clock == mech.id and mark.turns else mark
            for mark in unit.marks
        )
        _end(play, unit, lambda mark: mark.clock == mech.id and mark.early and mark.turns == 0)


def expire_marks(play: Play, mech: Mech) -> None:
    """At the end of the unit's turn."""
    for unit in _timed_by(play, mech):
        _end(play, unit, lambda mark: mark.clock == mech.id and mark.turns == 0)


def _timed_by(play: Play, mech: Mech) -> list[Mech]:
    if not play.units_whose_sheet(_has_rules, None):
        return []
    return [unit for unit in play.world.units if unit.is_timed_by(mech.id)]


def _has_rules(sheet: Sheet, _: None) -> bool:
    return bool(rules_of(sheet))


def _end(play: Play, unit: Mech, ends: Callable[[Mark], bool]) -> None:
    for status in drop_marks(unit, ends):
        if not unit.has(status.name):
            play.tell(StatusEnded(unit.name, status.title))
            announce(play, AfterStatusEnd(unit, name=status.name))


def _identity(mark: Mark) -> tuple[int, str, str]:
    return mark.by, mark.item, mark.name
