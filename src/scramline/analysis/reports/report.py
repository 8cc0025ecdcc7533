"""What an analysis found, as numbers. `wording` puts it in words."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

import msgspec

from scramline.analysis.questions.findings import Findings
from scramline.analysis.questions.stages import Stages

Chance = float | Fraction
Z = 1.959964  # 95% of a normal distribution lies within this many deviations
NOBODY = "nobody"


class Refused(NamedTuple):
    """How often a line of the plan was refused, as a share of the times that it came up."""

    line: str
    share: Chance
    reasons: dict[str, Chance]


@dataclass(frozen=True, kw_only=True, repr=False)
class Report:
    """Chances are floats, or Fractions if those were asked for."""

    asked: dict[str, Chance]
    units: dict[str, dict[str, dict[Any, Chance]]]  # the chance of each value of each field, at the end
    means: dict[str, Chance]  # of the fields asked for; or, with no question, of every number that varies
    by_round: dict[str, list[Chance]]  # after the script, then after each round
    labels: dict[str, str]  # words for the keys of `by_round`
    wins: dict[str, Chance]  # the last side standing; what is missing from 1 is undecided
    lengths: dict[int, Chance]  # the round in which the fight was decided
    refused: list[Refused]
    rounds: int
    open_ended: bool  # nothing was asked, so every field is here
    fights: int | None = None  # None if exact
    seed: int | None = None
    stopped: bool = False  # by Ctrl-C
    cut_off: float = 0.0  # the chance of rerolls that were too many to follow
    let_go: bool = False  # refusals were counted only until the answers were settled
    left_out: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def exact(self) -> bool:
        return self.fights is None

    @property
    def headline(self) -> dict[str, Chance]:
        """What was asked or, with no question, what matters at the end."""
        return {key: chances[-1] for key, chances in self.by_round.items()}

    @property
    def mean_length(self) -> float | None:
        """Of the fights that were decided."""
        decided = sum(self.lengths.values())
        return float(sum(number * chance for number, chance in self.lengths.items()) / decided) if decided else None

    def interval(self, chance: Chance) -> tuple[float, float]:
        """Wilson's 95% interval, which holds near 0 and 1 too."""
        p, n = float(chance), self.fights
        if n is None:
            return p, p
        middle, half = p + Z * Z / (2 * n), Z * sqrt(max(0.0, p * (1 - p)) / n + Z * Z / (4 * n * n))
        low, high = ((middle + sign * half) / (1 + Z * Z / n) for sign in (-1, 1))
        return max(0.0, min(low, p)), min(1.0, max(high, p))

    def values(self, key: str) -> dict[Any, Chance]:
        """The chance of each value of a field, such as `Atlas.heat`."""
        unit, _, field = key.rpartition(".")
        return self.units.get(unit, {}).get(field, {})

    def mean(self, key: str) -> Chance | None:
        return _mean(self.values(key))

    def margin(self, key: str) -> float:
        """Half the 95% interval of a field's mean."""
        mean = self.mean(key)
        variance = sum(chance * (value - mean) ** 2 for value, chance in self.values(key).items())
        return Z * sqrt(variance / self.fights) if self.fights else 0.0

    def data(self) -> dict[str, Any]:
        """The report as JSON values."""
        units = {name: {f: _by_text(values) for f, values in fields.items()} for name, fields in self.units.items()}
        chances = {"asked": self.asked, "units": units, "wins": self.wins}
        data = {"sentence": str(self), **chances, "exact": self.exact, "rounds": self.rounds, "means": self.means}
        data |= {"by_round": self.by_round, "lengths": self.lengths, "refused": [r._asdict() for r in self.refused]}
        data |= {"cut_off": self.cut_off, "left_out": self.left_out, "notes": self.notes}
        if not self.exact:
            margins = {key: self.margin(key) for key in self.means}
            means = {key: (mean - margins[key], mean + margins[key]) for key, mean in self.means.items()}
            intervals = _each(chances, self.interval) | {"means": means}
            data |= {"fights": self.fights, "seed": self.seed, "intervals": intervals}
        plain: dict[str, Any] = msgspec.to_builtins(data, enc_hook=fraction_text, str_keys=True)
        return plain

    def svg(self) -> str:
        """A chart: round by round if there are rounds, and otherwise of the end."""
        from scramline.analysis.reports.charts import report_chart

        return report_chart(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def csv(self) -> str:
        from scramline.analysis.reports.spreadsheet import report_csv

        return report_csv(self)

    def __str__(self) -> str:
        from scramline.analysis.reports.wording import sentence

        return sentence(self)

    def __repr__(self) -> str:
        return f"<Report: {self}>"


def fraction_text(chance: Fraction) -> str:
    from gmpy2 import mpq  # Python will not print an integer of more than 4,300 digits

    return str(mpq(chance))


def value_text(value: Any) -> str:
    return msgspec.json.encode(int(value) if isinstance(value, float) and value.is_integer() else value).decode()


def _by_text(values: Mapping[Any, Chance]) -> dict[str, Chance]:
    return {value_text(value): chance for value, chance in values.items()}


def _each(tree: Mapping[str, Any], change: Callable[[Any], Any]) -> dict[str, Any]:
    return {key: _each(item, change) if isinstance(item, Mapping) else change(item) for key, item in tree.items()}


def report_of(stages: Stages, findings: Findings, *, fights: int | None = None, fractions: bool = False) -> Report:
    def chance(weight: Any, whole: Any = fights or 1) -> Chance:
        if fractions:
            return Fraction(int(weight.numerator * whole.denominator), int(weight.denominator * whole.numerator))
        # Rounding errors must not make a certainty 0.9999999999999998.
        return min(1.0, float(f"{weight / whole:.14g}"))

    scenario, rounds = stages.scenario, stages.scenario.plan_rounds

    def series(kind: str, index: int) -> list[Chance]:
        return [chance(findings.weights.get((kind, index, number), 0)) for number in range(rounds + 1)]

    units = _units(stages, findings, chance)
    by_round = {ask.text: series("ask", index) for index, ask in enumerate(stages.asks)}
    asked, labels = {text: chances[-1] for text, chances in by_round.items()}, {text: text for text in by_round}
    for index, (unit, field) in enumerate(stages.headlines):
        if field and unit in units:
            by_round[f"{unit}.{field.name}"] = series("headline", index)
            labels[f"{unit}.{field.name}"] = f"{unit} {field.headline}"
    wins: dict[str, Any] = dict.fromkeys(scenario.world.sides() if stages.follow_winner else (), 0)
    lengths: dict[int, Any] = defaultdict(int)
    for (side, number), weight in findings.of("won").items():
        side = next((known for known in wins if known.casefold() == side.casefold()), side or NOBODY)
        wins[side] = wins.get(side, 0) + weight
        lengths[number] += weight
    return Report(
        asked=asked,
        units=units,
        means=_means(stages, units),
        by_round=by_round,
        labels=labels,
        wins=_each(wins, chance),
        lengths={number: chance(lengths[number]) for number in sorted(lengths)},
        refused=_refused(stages, findings, chance),
        rounds=rounds,
        open_ended=stages.query.open_ended,
        fights=fights,
        cut_off=float(sum(findings.of("cut off").values())) / (fights or 1),
        let_go=bool(findings.of("dropped")),
        left_out=tuple(scenario.game.left_out(scenario.world)),
        notes=scenario.notes,
    )


def _units(
    stages: Stages, findings: Findings, chance: Callable[..., Chance]
) -> dict[str, dict[str, dict[Any, Chance]]]:
    units: dict[str, dict[str, dict[Any, Chance]]] = {}
    found = sorted(findings.of("value").items(), key=lambda item: (item[0][0], _order(item[0][1])))
    for (index, value, _), weight in found:
        unit, field = stages.query.readings[index]
        assert field
        units.setdefault(unit, {}).setdefault(field.name, {})[value] = chance(weight)
    extras = {unit.name for unit in stages.scenario.world.units if unit.part_of is not None}
    return {
        name: fields for name, fields in units.items() if name not in extras or True in fields.get("present", [True])
    }


def _order(value: Any) -> tuple[bool, Any]:
    return (False, value) if isinstance(value, int | float) else (True, str(value))


def _means(stages: Stages, units: Mapping[str, Mapping[str, Mapping[Any, Chance]]]) -> dict[str, Chance]:
    named = {(unit, field.name) for unit, field in stages.query.means if field}
    return {
        f"{unit}.{field}": mean
        for unit, fields in units.items()
        for field, values in fields.items()
        if (len(values) > 1 or (unit, field) in named) and (mean := _mean(values)) is not None
    }


def _mean(values: Mapping[Any, Chance]) -> Chance | None:
    numbers = values and all(type(value) in (int, float) for value in values)
    return sum(value * chance for value, chance in values.items()) if numbers else None


def _refused(stages: Stages, findings: Findings, chance: Callable[..., Chance]) -> list[Refused]:
    reasons: dict[Any, dict[str, Any]] = defaultdict(dict)
    for (line, reason), weight in sorted(findings.of("refused").items(), key=lambda item: -item[1]):
        reasons[line][reason] = weight
    refused = []
    for line in stages.scenario.plan:
        reached = findings.weights.get(("reached", line)) or 1
        shares = {reason: chance(weight, reached) for reason, weight in reasons[line].items()}
        refused.append(Refused(line.text, chance(sum(reasons[line].values()), reached), shares))
    return refused
