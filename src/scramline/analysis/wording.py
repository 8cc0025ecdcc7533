"""A report in words, the same for the shell, the page and Python."""

from fractions import Fraction
from typing import Any, NamedTuple

from scramline.analysis.report import NOBODY, Chance, Report, value_text

MOST_CLAUSES = 4
MOST_VALUES = 12


class Bar(NamedTuple):
    label: str
    chance: float
    figure: str


class Section(NamedTuple):
    title: str
    bars: list[Bar]


def percent(chance: Chance) -> str:
    """Two figures, and never a 0% or a 100% that is not certain."""
    share = float(chance) * 100
    if chance in (0, 1) or 9.95 <= share < 99:
        return f"{share:.0f}%"
    if share < 0.01 or share >= 99.95:
        return "<0.01%" if share < 1 else ">99.9%"
    return f"{share:.1f}%" if share > 1 else f"{share:.2g}%"


def figure(report: Report, chance: Chance) -> str:
    """A chance for a table: with its fraction, or its interval."""
    if isinstance(chance, Fraction):
        return f"{percent(chance)} = {chance}" if chance.denominator > 1 else percent(chance)
    if report.exact:
        return f"{chance:.1%}" if 0.001 <= chance <= 0.999 else percent(chance)
    low, high = report.interval(chance)
    return f"{chance:.1%} ({low * 100:.1f} to {high * 100:.1f})"


def mean_figure(report: Report, key: str) -> str:
    return f"{float(report.mean(key) or 0):.2f}" + ("" if report.exact else f" ± {report.margin(key):.2f}")


def win_label(side: str) -> str:
    return "nobody is left" if side == NOBODY else f"a win for {side}"


def sentence(report: Report) -> str:
    """The answer, fit to paste into chat."""
    about = "" if report.exact else "about "
    if report.asked:
        clauses = [f"{about}{percent(chance)} that {text.strip()}" for text, chance in report.asked.items()]
    elif any(report.wins.values()):
        clauses = [f"{about}{percent(chance)} {win_label(side)}" for side, chance in report.wins.items() if chance]
    else:
        likely = sorted(report.headline.items(), key=lambda pair: -pair[1])[:MOST_CLAUSES]
        clauses = [f"{about}{percent(chance)} that {report.labels[key]}" for key, chance in likely if chance]
    if not report.labels or report.asked or not clauses:
        clauses += [f"{key} averages {mean_figure(report, key)}" for key in list(report.means)[:MOST_CLAUSES]]
    opening = f"After {report.rounds} round{'s' * (report.rounds != 1)}" if report.rounds else "At the end"
    sampled = "" if report.exact else f" ({report.fights:,} fights sampled, ±{_widest(report):.1%})"
    return f"{opening}: {', '.join(clauses) or 'nobody is out of the fight'}{sampled}."


def _widest(report: Report) -> float:
    chances = [*report.headline.values(), *report.wins.values()] or [0.5]
    return max(abs(end - float(chance)) for chance in chances for end in report.interval(chance))


def sections(report: Report) -> list[Section]:
    """The report's chances, grouped. What is certain, or cannot happen, is left to the JSON."""

    def bars(chances: dict[str, Chance]) -> list[Bar]:
        return [Bar(label, float(chance), figure(report, chance)) for label, chance in chances.items()]

    headline = {report.labels[key]: chance for key, chance in report.headline.items() if chance or report.asked}
    found = [Section("At the end", bars(headline))]
    if any(report.wins.values()):
        wins = {win_label(side): chance for side, chance in report.wins.items()}
        if (undecided := 1 - sum(report.wins.values())) > 1e-9:
            wins["undecided"] = undecided
        found.append(Section("Who wins", bars(wins)))
        lengths = _banded(report.lengths)
        found.append(Section(f"Decided in round (mean {report.mean_length:.1f})", bars(lengths)))
    for unit, fields in report.units.items():
        truths = {name: values[True] for name, values in fields.items() if _in_doubt(values)}
        found.append(Section(unit, bars({n: c for n, c in truths.items() if f"{unit}.{n}" not in report.labels})))
        for name, values in fields.items():
            key = f"{unit}.{name}"
            if name not in truths and (len(values) > 1 or key in report.means):
                mean = f" (mean {mean_figure(report, key)})" if key in report.means else ""
                found.append(Section(f"{unit}: {name}{mean}", bars(_banded(values))))
    return [section for section in found if section.bars]


def _in_doubt(values: dict[Any, Chance]) -> bool:
    return len(values) == 2 and all(isinstance(value, bool) for value in values)


def _banded(values: dict[Any, Chance]) -> dict[str, Chance]:
    """At most a dozen rows: neighbouring values share one."""
    items = [(value_text(value).strip('"'), chance) for value, chance in values.items()]
    size = -(-len(items) // MOST_VALUES)
    bands = [items[start : start + size] for start in range(0, len(items), size)]
    return {
        band[0][0] + (f" to {band[-1][0]}" if len(band) > 1 else ""): sum(chance for _, chance in band)
        for band in bands
    }


def round_table(report: Report) -> tuple[list[int], dict[str, list[Chance]]]:
    """At most eight of the rounds, evenly spaced and with the last, and the chances after each."""
    numbers = list(range(report.rounds, 0, -max(1, -(-report.rounds // 8))))[::-1]
    series = {report.labels[key]: chances for key, chances in report.by_round.items() if any(chances)}
    return numbers, {label: [chances[n] for n in numbers] for label, chances in series.items() if len(numbers) > 1}


def remarks(report: Report) -> list[str]:
    """What a reader should know beside the figures."""
    found = list(report.notes)
    for line, share, reasons in report.refused:
        if share:
            why = "; ".join(list(reasons)[:2]) + ("; and for other reasons" if len(reasons) > 2 else "")
            when = "while the answer was open" if report.let_go else "that it came up"
            found.append(f"`{line}` was refused {percent(share)} of the times {when}: {why}.")
    if report.left_out:
        found.append(f"Left out, as the players apply it: {'; '.join(report.left_out)}.")
    if report.cut_off:
        found.append(f"Rerolls with a chance of {report.cut_off:.0e} in all were cut off.")
    if not report.exact:
        found.append(f"Ranges are 95% intervals. The seed was {report.seed}.")
    return found
