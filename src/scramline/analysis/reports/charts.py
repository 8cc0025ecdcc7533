"""Charts, as SVG that holds no script and fetches nothing."""

from typing import TYPE_CHECKING, Any

import pygal
from pygal.style import Style

from scramline.analysis.reports.report import Report
from scramline.analysis.reports.wording import sections

if TYPE_CHECKING:
    from scramline.analysis.sweeps import Sweep

# Okabe and Ito's colours, which differ also to the colour-blind; lines differ by their dashes as well.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
DASHES = ("none", "8 4", "2 4", "10 4 2 4", "14 6", "4 2")
CSS = (
    "file://style.css",
    "file://graph.css",
    "inline:.series .line { stroke-width: 3px } .axis .guide.line, .axis .major.guide.line { stroke: #ccc !important }",
    *(f"inline:.serie-{number} .line {{ stroke-dasharray: {dashes} }}" for number, dashes in enumerate(DASHES)),
)
STYLE = Style(
    background="#fff", plot_background="#fff", foreground="#222", foreground_strong="#000", foreground_subtle="#bbb",
    colors=COLOURS, opacity="1", stroke_opacity="1", stroke_width=3,
    font_family="system-ui, sans-serif", label_font_size=15, major_label_font_size=15,
    legend_font_size=16, title_font_size=16,
)  # fmt: skip


def report_chart(report: Report) -> str:
    series = {report.labels[key]: chances for key, chances in report.by_round.items() if any(chances) or report.asked}
    if report.rounds > 1 and series:
        return _chart(pygal.Line, "Round", [str(number) for number in range(report.rounds + 1)], series)
    found = sections(report)
    title, bars = found[0] if found else ("At the end", [])
    return _chart(pygal.Bar, "", [bar.label for bar in bars], {title: [bar.chance for bar in bars]})


def sweep_chart(sweep: "Sweep") -> str:
    measures = sweep.measures()
    shown = [measure for measure in measures if not measure.is_mean] or measures
    kind = pygal.Line if sweep.numeric and len(sweep.settings) > 2 else pygal.Bar
    series = {measure.label: measure.values for measure in shown}
    return _chart(kind, sweep.title, sweep.labels, series, chances=not any(measure.is_mean for measure in shown))


def _chart(kind: Any, axis: str, labels: list[str], series: dict[str, Any], chances: bool = True) -> str:
    chart = kind(
        style=STYLE, js=[], css=CSS, no_prefix=True, margin_bottom=10 + 12 * (min(len(series), len(DASHES)) - 1),
        disable_xml_declaration=True, width=640, height=360, x_title=axis or None,
        x_labels=labels, legend_at_bottom=True, legend_at_bottom_columns=2, truncate_legend=40, truncate_label=24,
        include_x_axis=True, x_labels_major_count=min(len(labels), 13), show_minor_x_labels=len(labels) <= 13,
        max_scale=6, show_dots=len(labels) <= 30, no_data_text="Nothing is in doubt",
        value_formatter=(lambda value: f"{value * 100:.3g}%") if chances else (lambda value: f"{value:.4g}"),
    )  # fmt: skip
    for label, values in list(series.items())[: len(DASHES)]:
        chart.add(label, [float(value) for value in values])
    tree = chart.render_tree()
    for parent in tree.iter():  # pygal writes its settings into a script even with scripts off
        parent[:] = [child for child in parent if not str(child.tag).endswith("script")]
    return str(pygal.etree.etree.tostring(tree, encoding="unicode"))
