"""Odds in a terminal: a sentence, then tables with bars."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from scramline.analysis import Report
from scramline.analysis.sweeps import Sweep
from scramline.analysis.wording import percent, remarks, round_table, sections
from scramline.cli.terminal import printable

BAR = 20


def print_answer(answer: Report | Sweep) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(_text(str(answer), "bold"), soft_wrap=True)
    tables = [_compared(answer, console)] if isinstance(answer, Sweep) else [_chances(answer, console), _rounds(answer)]
    for table in tables:
        if table.rows:
            console.print()
            console.print(table)
    if said := answer.remarks() if isinstance(answer, Sweep) else remarks(answer):
        console.print()
        console.print(_text("\n".join(said), "dim"), soft_wrap=True)


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _bar(share: float, console: Console) -> Text:
    eighths = round(share * BAR * 8)
    if console.options.ascii_only:
        return Text("#" * (eighths // 8), "cyan")
    return Text("█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip(), "cyan")


def _table(*headers: str) -> Table:
    table = Table(box=None, pad_edge=False, show_header=any(headers))
    for header in headers:
        table.add_column(_text(header), overflow="fold")
    return table


def _chances(report: Report, console: Console) -> Table:
    table = _table("", "", "", "")
    for title, bars in sections(report):
        for number, bar in enumerate(bars):
            heading = _text("" if number else title, "bold")
            table.add_row(heading, _text(bar.label), _text(bar.figure), _bar(bar.chance, console))
    return table


def _rounds(report: Report) -> Table:
    numbers, series = round_table(report)
    table = _table("By round", *map(str, numbers))
    for label, chances in series.items():
        table.add_row(_text(label), *map(percent, chances))
    return table


def _compared(sweep: Sweep, console: Console) -> Table:
    table = _table("", sweep.title, "", "")
    for measure in sweep.measures():
        sizes = [abs(float(value)) for value in measure.values]
        whole = (max(sizes) or 1) if measure.is_mean else 1
        for number, (label, size, figure) in enumerate(zip(sweep.labels, sizes, measure.figures, strict=True)):
            heading = _text("" if number else measure.label, "bold")
            table.add_row(heading, _text(label), _text(figure), _bar(size / whole, console))
    return table
