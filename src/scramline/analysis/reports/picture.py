"""A policy's choice by two figures, as text and as SVG."""

from collections.abc import Sequence
from textwrap import shorten, wrap
from typing import NamedTuple
from xml.etree import ElementTree

from scramline.analysis.reports.wording import percent

# Pale, for black letters. The letters tell the choices apart, so the colours may repeat.
FILLS = ("#9fcdeb", "#f5b98a", "#94dcc4", "#ebbfd7", "#f3e58a", "#c9c9c9", "#c3b8f0", "#c5e39a")
WIDTH, MARGIN, ROW, LINE = 720, 12, 28, 20
COLUMNS = 84  # characters in a line of the SVG


class Picture(NamedTuple):
    """`cells[row][column]` is the place in `options` of the usual choice; None where play never has to choose."""

    line: str
    options: list[str]
    across: str  # the figure that the columns are values of; "" if the choice needs none
    columns: list[str]
    down: str
    rows: list[str]
    cells: list[list[int | None]]
    agrees: float  # the share of the choices that are the one shown

    @property
    def marks(self) -> dict[int, str]:
        """A letter for each alternative that is shown, or its number where they differ only by that."""
        shown = sorted({cell for row in self.cells for cell in row if cell is not None})
        words = [self.options[place].split() for place in shown]
        marks = []
        for own in words:
            telling = [word for word in own if sum(word in other for other in words) == 1] or own
            marks.append(telling[0] if telling[0].lstrip("+-").isdigit() else telling[-1].strip('"')[:1].upper())
        if len(set(marks)) < len(marks):
            marks = [str(place + 1) for place in shown]
        return dict(zip(shown, marks, strict=True))

    @property
    def legend(self) -> str:
        key = ", ".join(f"{mark} = {self.options[place]}" for place, mark in self.marks.items())
        return f"{key}." if self.agrees == 1 else f"{key}. This is the choice {percent(self.agrees)} of the time."

    def table(self) -> list[list[str]]:
        """With a row and a column of headings."""
        marks = self.marks
        rows = [[f"{self.down} {label}".strip(), *("." if cell is None else marks[cell] for cell in cells)]
                for label, cells in zip(self.rows, self.cells, strict=True)]  # fmt: skip
        return [[self.across, *self.columns], *rows]

    def __str__(self) -> str:
        if not self.across:
            usual = self.options[next(iter(self.marks))]
            return f"Always {usual}." if self.agrees == 1 else f"Usually {usual}: {percent(self.agrees)} of the time."
        table = self.table()
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        return "\n".join([*("  ".join(map(str.rjust, row, widths)) for row in table), self.legend])


def svg_of(pictures: Sequence[Picture], caption: str) -> str:
    """One under another. It holds no script and fetches nothing."""
    style = "font: 14px system-ui, sans-serif; background: #fff"
    root = ElementTree.Element("svg", xmlns="http://www.w3.org/2000/svg", role="img", style=style)
    ElementTree.SubElement(root, "title").text = caption
    top = _paragraph(root, MARGIN, caption)
    for picture in pictures:
        top = _paragraph(root, top + LINE, shorten(picture.line, 2 * COLUMNS), "bold")
        if picture.across:
            top = _grid(root, top, picture)
        top = _paragraph(root, top, picture.legend if picture.across else str(picture))
    root.set("viewBox", f"0 0 {WIDTH} {top + MARGIN}")
    return ElementTree.tostring(root, encoding="unicode")


def _paragraph(root: ElementTree.Element, top: int, text: str, weight: str = "normal") -> int:
    for line in wrap(text, COLUMNS):
        top += LINE
        _text(root, MARGIN, top - 5, line, "start").set("font-weight", weight)
    return top


def _grid(root: ElementTree.Element, top: int, picture: Picture) -> int:
    table = picture.table()
    left = MARGIN + min(220, 8 * max(len(row[0]) for row in table) + 8)
    width = min(64, (WIDTH - MARGIN - left) // len(picture.columns))
    blank: list[int | None] = [None] * len(picture.columns)
    for (heading, *marks), cells in zip(table, [blank, *picture.cells], strict=True):
        _text(root, left - 8, top + 19, heading[-28:], "end")
        for column, (mark, cell) in enumerate(zip(marks, cells, strict=True)):
            x = left + column * width
            if cell is not None:
                box = {"x": str(x + 1), "y": str(top + 1), "width": str(width - 2), "height": str(ROW - 2)}
                ElementTree.SubElement(root, "rect", box, fill=FILLS[cell % len(FILLS)])
            _text(root, x + width // 2, top + 19, mark, "middle").set("font-size", "12")
        top += ROW
    return top + 4


def _text(root: ElementTree.Element, x: int, y: int, text: str, anchor: str) -> ElementTree.Element:
    element = ElementTree.SubElement(root, "text", {"x": str(x), "y": str(y), "text-anchor": anchor, "fill": "#111"})
    element.text = text
    return element
