"""What is asked of a scenario."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from scramline import limits
from scramline.errors import InputError, at
from scramline.game import Scope
from scramline.game.values import is_scalar
from scramline.game.words import split
from scramline.scenario.conditions import Condition, Reading
from scramline.scenario.file import Scenario


class Ask(NamedTuple):
    text: str
    condition: Condition
    ever: bool  # read after every line, not only at the end


@dataclass(frozen=True)
class Query:
    scenario: Scenario
    asks: tuple[Ask, ...]
    readings: tuple[Reading, ...]  # fields whose every value is wanted
    means: tuple[Reading, ...]  # those of them that were asked for by name

    @property
    def open_ended(self) -> bool:
        return not self.asks and not self.means


def pose(scenario: Scenario, asks: Iterable[str] = (), means: Iterable[str] = ()) -> Query:
    """With nothing asked, the question is every field of every unit."""
    scenario = scenario.with_default_plan()
    scope = Scope(scenario.world, None, scenario.game)
    asks, means = list(dict.fromkeys(asks)), list(dict.fromkeys(means))
    if len(asks) + len(means) > limits.ASKS:
        raise InputError(f"too many questions: ask {limits.ASKS} at most")
    parsed, averaged = tuple(_ask(text, scope) for text in asks), tuple(_mean(text, scope) for text in means)
    if parsed or averaged:
        return Query(scenario, parsed, averaged, averaged)
    everything = [
        Reading(unit.name, field)
        for unit in scenario.world.units
        for field in scenario.game.fields_of(unit)
        if is_scalar(field.kind)
    ]
    return Query(scenario, (), tuple(everything), ())


def _ask(text: str, scope: Scope) -> Ask:
    from scramline.scenario.condition_syntax import parse_condition

    with at(f"ask {text[:80]!r}", field="ask"):
        words = split(text[: limits.LINE_LENGTH]) if text.lstrip()[:4].lower() == "ever" else []
        ever = len(words) > 1 and words[0].means("ever")
        return Ask(text, parse_condition(text[words[0].end :] if ever else text, scope), ever)


def _mean(text: str, scope: Scope) -> Reading:
    from scramline.scenario.condition_syntax import parse_number_field

    with at(f"mean {text[:80]!r}", field="mean"):
        return parse_number_field(text, scope)
