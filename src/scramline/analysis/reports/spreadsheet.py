"""Reports as CSV."""

import csv
import io
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from scramline.analysis.reports.report import Chance, Report, value_text

if TYPE_CHECKING:
    from scramline.analysis.sweeps import Sweep


def report_csv(report: Report) -> str:
    """A row for each chance."""
    rows: list[tuple[str, Any, Any, Chance]] = []
    for key, chances in report.by_round.items():
        rows += [(key, "true", number, chance) for number, chance in enumerate(chances)]
    rows += [("wins", side, report.rounds, chance) for side, chance in report.wins.items()]
    for unit, fields in report.units.items():
        for field, values in fields.items():
            if (key := f"{unit}.{field}") not in report.by_round:
                rows += [(key, _value(value), report.rounds, chance) for value, chance in values.items()]
    header = ("measure", "value", "round", "chance", "low", "high", "exact")
    return _written([header, *((*row, *report.interval(row[-1]), _value(report.exact)) for row in rows)])


def sweep_csv(sweep: "Sweep") -> str:
    """A row for each variant. `fights` is empty where the figures are exact."""
    measures = sweep.measures()
    rows = [
        [*setting.values(), *(measure.values[number] for measure in measures), _value(report.exact), report.fights]
        for number, (setting, report) in enumerate(zip(sweep.settings, sweep.reports, strict=True))
    ]
    return _written([[*sweep.settings[0], *(measure.label for measure in measures), "exact", "fights"], *rows])


def _value(value: Any) -> Any:
    return value_text(value) if value is None or isinstance(value, bool) else value


def _written(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, Fraction):
        return float(value)  # a spreadsheet would read 3/4 as a date
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value  # or it would be run as a formula
    return value
