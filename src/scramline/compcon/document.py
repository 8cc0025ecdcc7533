"""A JSON document from a stranger, read without trusting its shape."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from scramline import limits
from scramline.compcon.budget import spend
from scramline.compcon.names import line
from scramline.errors import InputError

LIST_LENGTH = 300
LINE_LENGTH = 1_000


class Json:
    """A value and its path in the document. A missing key reads as empty, and a malformed number is an error."""

    __slots__ = ("path", "value")

    def __init__(self, value: Any = None, path: str = "") -> None:
        self.value = value
        self.path = path

    def __bool__(self) -> bool:
        return bool(self.value)

    def __contains__(self, key: str) -> bool:
        return self[key].value is not None

    def __getitem__(self, key: str) -> "Json":
        spend()
        inner = self.value.get(key) if isinstance(self.value, dict) else None
        return Json(inner, f"{self.path}.{key}" if self.path else key)

    def __iter__(self) -> Iterator["Json"]:
        return self.entries(LIST_LENGTH)

    def entries(self, most: int) -> Iterator["Json"]:
        """A list's entries, without its gaps. Older packs write a list of one as the entry alone."""
        if not isinstance(self.value, list):
            return iter([self] if self else [])
        if len(self.value) > most:
            raise InputError(f"{self.path or 'the list'} has more than {most:,} entries, which is the limit")
        spend(len(self.value))
        return (Json(entry, f"{self.path}[{index}]") for index, entry in enumerate(self.value) if entry is not None)

    def first(self, *keys: str) -> "Json":
        """The first of these keys that is there: v2 and v3 often name one thing differently."""
        return self[next((key for key in keys if key in self), keys[0])]

    def updated(self, **changes: Any) -> "Json":
        return Json((self.value if isinstance(self.value, dict) else {}) | changes, self.path)

    def pairs(self) -> list[tuple[str, "Json"]]:
        return [(key, self[key]) for key in islice(self.value, LIST_LENGTH)] if isinstance(self.value, dict) else []

    def pick(self, index: int) -> "Json":
        """That entry of a list, or its first if there is no such entry."""
        entries = list(self) or [Json(None, self.path)]
        return entries[index if 0 <= index < len(entries) else 0]

    def at_tier(self, tier: int) -> "Json":
        """An NPC's figure may be a list, or `1/2/3`, with one value for each tier."""
        values = self.value
        if tier and isinstance(values, str) and values.count("/") == 2:
            values = values.strip("{} ").split("/")
        if tier and isinstance(values, list) and values:
            return Json(values[min(tier, len(values)) - 1], self.path)
        return self

    @property
    def text(self) -> str:
        return line(str(self.value)[:LINE_LENGTH]) if type(self.value) in (str, int, float) else ""

    @property
    def words(self) -> frozenset[str]:
        """A word or a list of them, in lower case."""
        return frozenset(entry.text.lower() for entry in self if entry.text)

    @property
    def id(self) -> str:
        """What a reference points to, whether it is a bare id or an object with one."""
        return (self.text or self.first("id", "itemID").text)[:200]

    def number(self, default: float = 0) -> float:
        if self.value is None or self.value == "":
            return default
        top, _, bottom = self.text.replace("½", "1/2").partition("/")  # a size may be written 1/2
        with suppress(ValueError, OverflowError, ZeroDivisionError):
            if math.isfinite(number := float(top) / float(bottom or 1)) and abs(number) <= limits.NUMBER:
                return number
        found = repr(self.text[:40]) if self.text else "something else"
        raise InputError(f"{self.path} should be a number up to {limits.NUMBER:,}, not {found}")

    def whole(self, default: int = 0) -> int:
        return math.ceil(self.number(default))


def _number(text: str) -> float:
    """JSON does not tell 8.0 from 8, so neither does the reader."""
    return int(number) if (number := float(text)).is_integer() else number


def parse(content: bytes | str) -> Json:
    try:
        return Json(json.loads(content, parse_float=_number))
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise InputError("the file is empty: export it from COMP/CON again") from None
        if error.doc.lstrip()[0] not in "{[":
            raise InputError("this is not JSON: export a pilot, an NPC or an encounter from COMP/CON") from None
        cut = error.msg.startswith("Unterminated") or error.doc.rstrip()[-1] not in "}]" or not error.doc[error.pos :]
        cause = "the file is cut short" if cut else f"the JSON is broken ({error.msg.lower()})"
        raise InputError(f"line {error.lineno}, column {error.colno}: {cause}: export it again") from None
    except UnicodeDecodeError:
        raise InputError(
            "this is not UTF-8 text, or it is cut short: export it from COMP/CON again, or save it as UTF-8"
        ) from None
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deeply or holds a huge number: export it again") from None
