"""One answer, in each of its forms."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from scramline.analysis.reports import assumptions, wording
from scramline.analysis.reports.results import Chance, Results, fraction_text, value_text
from scramline.analysis.reports.spreadsheet import csv_of


class Report(Results):
    """The results as a sentence, JSON, a chart and CSV. Each form says what was assumed or left out."""

    def data(self) -> dict[str, Any]:
        """The report as JSON values."""
        units = {name: {f: _by_text(values) for f, values in fields.items()} for name, fields in self.units.items()}
        chances = {"asked": self.asked, "units": units, "wins": self.wins}
        data = {"sentence": str(self), **chances, "exact": self.exact, "rounds": self.rounds, "means": self.means}
        data["sums"] = {text: _by_text(values) for text, values in self.sums.items()}
        data |= {"by_round": self.by_round, "lengths": self.lengths, "refused": [r._asdict() for r in self.refused]}
        data |= {"cut_off": self.cut_off, "assumed": list(self.assumed), "left_out": self.left_out, "notes": self.notes}
        if not self.exact:
            margins = {key: self.margin(key) for key in self.means}
            means = {key: (mean - margins[key], mean + margins[key]) for key, mean in self.means.items()}
            intervals = _each(chances, self.interval) | {"means": means}
            data |= {"fights": self.fights, "seed": self.seed, "intervals": intervals}
        plain: dict[str, Any] = msgspec.to_builtins(data, enc_hook=fraction_text, str_keys=True)
        return plain

    def svg(self) -> str:
        """A chart: round by round if there are rounds, and otherwise of the end."""
        from scramline.analysis.reports import charts

        caption = assumptions.in_brief(self)
        series = {self.labels[key]: chances for key, chances in self.by_round.items() if any(chances) or self.asked}
        if self.rounds > 1 and series:
            return charts.lines("Round", [str(number) for number in range(self.rounds + 1)], series, caption)
        title, bars = next(iter(wording.sections(self)), ("At the end", []))
        return charts.bars([bar.label for bar in bars], {title: [bar.chance for bar in bars]}, caption)

    def _repr_svg_(self) -> str:
        return self.svg()

    def csv(self) -> str:
        """A row for each chance."""
        rows: list[tuple[str, Any, int, Chance]] = []
        for key, chances in self.by_round.items():
            rows += [(key, True, number, chance) for number, chance in enumerate(chances)]
        rows += [("wins", side, self.rounds, chance) for side, chance in self.wins.items()]
        for unit, fields in self.units.items():
            for field, values in fields.items():
                if (key := f"{unit}.{field}") not in self.by_round:
                    rows += [(key, value, self.rounds, chance) for value, chance in values.items()]
        for text, values in self.sums.items():
            rows += [(text, value, self.rounds, chance) for value, chance in values.items()]
        header = ("measure", "value", "round", "chance", "low", "high", "exact")
        return csv_of(
            header, [(*row, *self.interval(row[-1]), self.exact) for row in rows], [assumptions.in_full(self)]
        )

    def __str__(self) -> str:
        return f"{wording.sentence(self)} {assumptions.in_brief(self)}".rstrip()

    def __repr__(self) -> str:
        return f"<Report: {self}>"


def _by_text(values: Mapping[Any, Chance]) -> dict[str, Chance]:
    return {value_text(value): chance for value, chance in values.items()}


def _each(tree: Mapping[str, Any], change: Callable[[Any], Any]) -> dict[str, Any]:
    return {key: _each(item, change) if isinstance(item, Mapping) else change(item) for key, item in tree.items()}
