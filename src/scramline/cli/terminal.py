"""Writing to a terminal or a pipe."""

import os
import re
import sys
from typing import Any

import click


def printable(text: str) -> str:
    """Users' text with nothing left in it that a terminal would obey."""
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", text)


def say(text: str = "", **style: Any) -> None:
    plain = printable(text)
    click.echo(click.style(plain, **style) if style and not os.environ.get("NO_COLOR") else plain)


def print_json(data: object) -> None:
    import msgspec

    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(data)) + b"\n")  # JSON is UTF-8 on every system
