"""A unit's named counters."""

from scramline.game import Event, fold
from scramline.lancer.model import equipment
from scramline.lancer.model.equipment import range_of
from scramline.lancer.model.state import Mech, Play, tallied, tally
from scramline.lancer.triggers.rules import counters_of

MOST_COUNTERS = 50


class Counted(Event, frozen=True, tag="Counted"):
    counter: str
    value: int
    says = "{unit}'s {counter} stands at {value}."


class CounterRemoved(Event, frozen=True, tag="CounterRemoved"):
    counter: str
    says = "{unit} drops its counter {counter}."


def find_counter(mech: Mech, name: str) -> tuple[str, int]:
    """Its name as the unit spells it, and its value. A new one is at 0."""
    return next((pair for pair in mech.counters if fold(pair[0]) == fold(name)), (name, 0))


def set_counter(play: Play, mech: Mech, name: str, value: int) -> None:
    """It stays within the range that its item gives."""
    counter = counters_of(mech.sheet).get(name)
    low, high = (counter.min, counter.max) if counter else range_of(equipment.Modifier)
    value = max(low, min(high, value))
    mech.counters = tallied(mech.counters, name, value)
    play.tell(Counted(mech.name, name, value))


def remove_counter(play: Play, mech: Mech, name: str) -> None:
    mech.counters = tallied(mech.counters, name, None)
    play.tell(CounterRemoved(mech.name, name))


def reset_counters(mech: Mech, when: str) -> None:
    if starts := {name: counter.start for name, counter in counters_of(mech.sheet).items() if counter.resets == when}:
        mech.counters = tally(dict(mech.counters) | starts)
