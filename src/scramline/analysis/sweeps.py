"""One question, asked of a scenario with each of several values in turn."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from math import prod
from typing import Any, NamedTuple

from scramline import limits
from scramline.analysis import Progress
from scramline.analysis.reports.report import Chance, Report
from scramline.analysis.reports.wording import Bar, Section, figure, mean_figure, percent, win_label
from scramline.errors import InputError, at
from scramline.game.values import read_keys, whole_number
from scramline.game.words import STRAIGHT, key, pick
from scramline.scenario.file import BLANK, PLAY_KEYS, TABLES, Scenario, Source, build
from scramline.scenario.games import REBUILDING_KEYS, game_named

Varied = Mapping[str, Iterable[Any]]
RANGE = re.compile(r"\s*([-+]?\d+)\s*(?:\.\.\.?|…)\s*([-+]?\d+)\s*")


class Measure(NamedTuple):
    """One figure of every variant."""

    label: str
    values: list[Chance]
    figures: list[str]
    is_mean: bool = False


@dataclass(frozen=True, repr=False)
class Sweep:
    """Reports side by side. `settings[n]` gave `reports[n]`."""

    settings: list[dict[str, Any]]
    reports: list[Report]

    @property
    def exact(self) -> bool:
        return all(report.exact for report in self.reports)

    @property
    def title(self) -> str:
        return ", ".join(self.settings[0])

    @property
    def labels(self) -> list[str]:
        return [", ".join(map(str, setting.values())) for setting in self.settings]

    @property
    def numeric(self) -> bool:
        """Whether one number is varied."""
        return all(len(setting) == 1 and isinstance(setting[self.title], int) for setting in self.settings)

    def measures(self) -> list[Measure]:
        """Chances first, then means. What never happens is left out, unless the user asked it in those words."""
        reports, found = self.reports, []
        for name, label in {name: label for report in reports for name, label in report.labels.items()}.items():
            found.append(self._chances(label, [report.headline.get(name, 0) for report in reports]))
        found = [measure for measure in found if any(measure.values) or measure.label in reports[0].asked]
        for side in dict.fromkeys(side for report in reports for side, chance in report.wins.items() if chance):
            found.append(self._chances(win_label(side), [report.wins.get(side, 0) for report in reports]))
        for name in dict.fromkeys(name for report in reports for name in report.means):
            if all(report.mean(name) is not None for report in reports):
                values, figures = [r.mean(name) or 0 for r in reports], [mean_figure(r, name) for r in reports]
                found.append(Measure(f"mean {name}", values, figures, is_mean=True))
        return found

    def _chances(self, label: str, values: list[Chance]) -> Measure:
        return Measure(label, values, list(map(figure, self.reports, values)))

    def sections(self) -> list[Section]:
        found = []
        for measure in self.measures():
            sizes = [abs(float(value)) for value in measure.values]
            whole = (max(sizes) or 1) if measure.is_mean else 1
            bars = map(Bar, self.labels, (size / whole for size in sizes), measure.figures)
            found.append(Section(f"{measure.label}, by {self.title}", list(bars)))
        return found

    def data(self) -> dict[str, Any]:
        pairs = zip(self.settings, self.reports, strict=True)
        variants = [{"vary": setting, **report.data()} for setting, report in pairs]
        return {"sentence": str(self), "exact": self.exact, "variants": variants}

    def svg(self) -> str:
        from scramline.analysis.reports.charts import sweep_chart

        return sweep_chart(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def csv(self) -> str:
        from scramline.analysis.reports.spreadsheet import sweep_csv

        return sweep_csv(self)

    def __str__(self) -> str:
        if not (measures := self.measures()):
            return f"None of it happens, whatever the {self.title}."
        measure = next((m for m in measures if len(set(m.values)) > 1), measures[0])
        figures = [f"{float(value):.2f}" if measure.is_mean else percent(value) for value in measure.values]
        joint = "at" if self.numeric else "for"
        pairs = [f"{shown} {joint} {label}" for shown, label in zip(figures, self.labels, strict=True)]
        listed = ", ".join(pairs) if len(pairs) <= 8 else ", ".join([*pairs[: -1 : len(pairs) // 5 + 1], pairs[-1]])
        return f"{measure.label}, by {self.title}: {listed}{'' if self.exact else ' (sampled)'}."

    def __repr__(self) -> str:
        return f"<Sweep: {self}>"


def parse_vary(texts: Iterable[str]) -> dict[str, list[Any]]:
    """`Atlas.heat_cap=6..12` and `Kestrel.weapon=laser,gun`. A value with a comma in it goes in quotes."""
    varied: dict[str, list[Any]] = {}
    for text in texts:
        with at(f"vary {text[:80]!r}", field="vary"):
            name, _, listed = (part.strip() for part in text.translate(STRAIGHT).partition("="))
            if not name or not listed or len(text) > limits.LINE_LENGTH or not listed.isprintable():
                raise InputError("write a name and its values, as in Atlas.heat_cap=6..12 or Kestrel.weapon=laser,gun")
            if name in varied:
                raise InputError(f"{name} is varied twice: list its values once")
            items = next(csv.reader(io.StringIO(listed), skipinitialspace=True))
            varied[name] = list(islice((value for item in items for value in _values(item)), limits.VARIANTS + 1))
    return varied


def _values(item: str) -> Iterator[Any]:
    if found := RANGE.fullmatch(item):
        first, last = whole_number(found[1]), whole_number(found[2])
        yield from range(first, last + 1) if first <= last else range(first, last - 1, -1)
    elif item := item.strip():
        yield int(item) if re.fullmatch(r"-?[1-9]\d{0,8}|0", item) else item


def variants(build_with: Callable[[dict[str, Any]], Scenario], varied: Varied) -> list[tuple[dict[str, Any], Scenario]]:
    """Every combination, each built before any is played, so that a bad value is refused at once."""
    lists = {name: list(islice(values, limits.VARIANTS + 1)) for name, values in varied.items()}
    if not lists or not 0 < prod(map(len, lists.values())) <= limits.VARIANTS:
        raise InputError(f"vary: compare 1 to {limits.VARIANTS} values in all", field="vary")
    found = []
    for values in product(*lists.values()):
        setting = dict(zip(lists, values, strict=True))
        with at("with " + ", ".join(f"{name}={value}" for name, value in setting.items())):
            found.append((setting, build_with(setting)))
    return found


def sweep(
    found: Sequence[tuple[dict[str, Any], Scenario]], ask: Callable[[Scenario, Progress], Report], show: Progress = None
) -> Sweep:
    """After Ctrl-C, it holds the variants that were finished."""
    reports: list[Report] = []

    def progress(share: float) -> None:
        if show:
            show((len(reports) + share) / len(found))

    try:
        for _, scenario in found:
            progress(0)
            reports.append(ask(scenario, progress))
            if reports[-1].stopped:
                break
    except KeyboardInterrupt:
        if not reports:
            raise
    return Sweep([setting for setting, _ in found[: len(reports)]], reports)


def varied_file(source: Source, setting: Mapping[str, Any]) -> Scenario:
    """A file with these values: `UNIT.FIELD`, an option, `rounds`, or a `{blank}` of its script or plan."""
    with at(source.name):
        top = read_keys(source.tables, TABLES)
        play = read_keys(top.get("play", {}), PLAY_KEYS)
    units, options = top.get("units", {}), top.get("options", {})
    if "game" not in top or not all(isinstance(table, Mapping) for table in (units, options)):
        return build(source)  # which says what is wrong
    option_names = game_named(str(top["game"])).options_type.__struct_fields__
    blanks = BLANK.findall(f"{play.get('script', '')} {play.get('plan', '')}")
    for name, value in setting.items():
        owner, field = split_name(name)
        if owner and key(owner) != "options":
            unit = source.world.unit(owner).name if source.world else pick("unit", owner, units)
            if source.world and key(field) in REBUILDING_KEYS:
                raise InputError(f"{field} builds a new unit, so it can be varied only before anything is played")
            units = {**units, unit: _with(units.get(unit, {}), field, value)}
        elif (field := pick("name to vary", field, [*blanks, *option_names, "rounds"])) in blanks:
            play |= {part: filled(str(play[part]), field, value) for part in ("script", "plan") if part in play}
        elif field == "rounds":
            play["rounds"] = value
        else:
            options = _with(options, field, value)
    return build(replace(source, tables={**top, "units": units, "options": options, "play": play}))


def split_name(name: str) -> tuple[str, str]:
    owner, _, field = name.rpartition(".")
    return owner.strip().removeprefix('"').removesuffix('"'), field.strip().strip("{}")


def filled(text: str, blank: str, value: Any) -> str:
    return BLANK.sub(lambda found: str(value) if key(found[1]) == key(blank) else found[0], text)


def _with(table: Any, name: str, value: Any) -> Any:
    if not isinstance(table, Mapping):
        return table
    return {old: kept for old, kept in table.items() if key(old) != key(name)} | {name: value}
