"""COMP/CON's descriptions as plain text."""

import html
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from scramline import limits
from scramline.compcon.budget import spend
from scramline.compcon.names import line
from scramline.lancer.model.equipment import TEXT_LENGTH

_BREAK = re.compile(r"</?(?:br|p|li|ul|ol|div|tr|h\d)\b[^<>]*>|\n", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_PARTS = 200
_MARKUP_LENGTH = 2 * TEXT_LENGTH
_PROSE_KEYS = ("name", "trigger", "detail", "description", "effect", "charges", "options", "abilities")


def plain(*descriptions: Any, tier: int = 0) -> str:
    """COMP/CON's HTML as plain text, a paragraph to a line."""
    parts = islice(_values(list(descriptions)), _PARTS)
    markup = "\n".join(part[:_MARKUP_LENGTH] for part in parts if isinstance(part, str))[:_MARKUP_LENGTH]
    spend(len(markup) // 30)
    if tier:
        markup = re.sub(r"\{([^{}/]*)/([^{}/]*)/([^{}/]*)\}", lambda tiers: tiers[tier], markup)
    markup = re.sub(r"&#\d{9,}", "", markup)  # no such character, and too long for int()
    paragraphs = (line(html.unescape(_TAG.sub("", part))) for part in _BREAK.split(markup))
    return "\n".join(filter(None, paragraphs))[:TEXT_LENGTH].strip()


def _values(value: Any, depth: int = 0) -> Iterator[Any]:
    yield value
    if isinstance(value, dict):
        value = [value[part] for part in _PROSE_KEYS if part in value]
    if isinstance(value, list) and depth < limits.NESTING:
        for inner in value:
            yield from _values(inner, depth + 1)
