"""Charts, as SVG that holds no script and fetches nothing."""

from collections.abc import Mapping, Sequence
from textwrap import wrap
from typing import Any

import pygal
from pygal.style import Style

from scramline.analysis.reports.results import Chance

Series = Mapping[str, Sequence[Chance]]
WIDTH = 640
CAPTION_COLUMNS, CAPTION_LINE = 84, 17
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


def lines(axis: str, labels: list[str], series: Series, caption: str, chances: bool = True) -> str:
    chart = pygal.Line(
        x_title=axis, x_labels=labels, x_labels_major_count=min(len(labels), 13), show_minor_x_labels=len(labels) <= 13,
        show_dots=len(labels) <= 30,
    )  # fmt: skip
    return _drawn(chart, 300, 60, series, caption, chances)


def bars(labels: list[str], series: Series, caption: str, chances: bool = True) -> str:
    """The bars lie on their side, so that each name has a line to itself."""
    chart = pygal.HorizontalBar(x_labels=[_clipped(label, 30) for label in reversed(labels)])
    row = max(28, 14 * min(len(series), len(COLOURS)))
    from_top = {label: values[::-1] for label, values in series.items()}
    return _drawn(chart, 70 + row * max(len(labels), 2), 38, from_top, caption, chances)


def _drawn(chart: Any, height: int, legend: int, series: Series, caption: str, chances: bool) -> str:
    """`legend` is how many characters fit a line of the legend, which starts under the plot's left edge."""
    shown = list(series.items())[: len(COLOURS)]
    for label, values in shown:
        chart.add(_clipped(label, legend), [float(value) for value in values])
    caption_lines = wrap(caption, CAPTION_COLUMNS)
    foot = CAPTION_LINE * len(caption_lines)
    height += 22 * len(shown) + foot + 14
    tree = chart.render_tree(
        style=STYLE, js=[], css=CSS, no_prefix=True, disable_xml_declaration=True, width=WIDTH, height=height,
        margin_bottom=foot + 26 + 18 * max(len(shown) - 4, 0), legend_at_bottom=True, legend_at_bottom_columns=1,
        truncate_legend=-1, truncate_label=-1, include_x_axis=True, max_scale=6, no_data_text="Nothing is in doubt",
        value_formatter=(lambda value: f"{value * 100:.3g}%") if chances else (lambda value: f"{value:.4g}"),
    )  # fmt: skip
    for parent in tree.iter():  # pygal writes its settings into a script even with scripts off
        parent[:] = [child for child in parent if not str(child.tag).endswith("script")]
    xml = pygal.etree.etree
    for number, line in enumerate(caption_lines):
        top = height - foot + CAPTION_LINE * number + 8
        xml.SubElement(tree, "text", x="12", y=str(top), style="font: 13px system-ui, sans-serif").text = f"{line} "
    return str(xml.tostring(tree, encoding="unicode"))


def _clipped(text: str, most: int) -> str:
    """Cut in the middle, as names that are alike differ at the end."""
    return text if len(text) <= most else f"{text[: most - 13]}…{text[-12:]}"
