"""Rows as CSV that a spreadsheet reads as they were meant."""

import csv
import io
from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from scramline.analysis.reports.results import value_text


def csv_of(header: Sequence[str], rows: Sequence[Sequence[Any]], assumptions: Sequence[str]) -> str:
    """Any assumptions fill a last column, from the top."""
    if rows and any(assumptions):
        header = [*header, "assumptions"]
        rows = [[*row, text] for row, text in zip_longest(rows, assumptions, fillvalue="")]
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in (header, *rows))
    return text.getvalue()


def _cell(value: Any) -> Any:
    if value is None or isinstance(value, bool):
        return value_text(value)
    if isinstance(value, Fraction):
        return float(value)  # a spreadsheet would read 3/4 as a date
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value  # or it would be run as a formula
    return value
