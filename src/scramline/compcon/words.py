"""Names and descriptions from other people's files, made plain."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from scramline import limits
from scramline.compcon.effort import spend
from scramline.game.words import UNPRINTABLE, fold
from scramline.lancer.equipment import TEXT_LENGTH

_BREAK = re.compile(r"</?(?:br|p|li|ul|ol|div|tr|h\d)\b[^<>]*>|\n", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_QUOTES = str.maketrans(dict.fromkeys('"“”„', "") | dict.fromkeys("‘’", "'"))
_PARTS = 200
_MARKUP_LENGTH = 2 * TEXT_LENGTH
_PROSE_KEYS = ("name", "trigger", "detail", "description", "effect", "charges", "options", "abilities")


def line(text: str) -> str:
    """One line that is safe to print."""
    spend(1 + len(text) // 30)
    return " ".join(UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", text)).split())


def name(text: str, otherwise: str = "Unnamed") -> str:
    """A name that can be written between quotes in a command."""
    return line(text.translate(_QUOTES))[: limits.NAME_LENGTH].strip() or otherwise


def key(text: str) -> str:
    """What is left of a name when case, accents, spaces and punctuation do not matter."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", text).casefold() if letter.isalnum())


def slug(text: str) -> str:
    """COMP/CON's way of making an id from a name."""
    return re.sub(r"[^A-Za-z0-9_]", "", re.sub(r"[ /-]", "_", text)).lower()


def name_from_id(item_id: str, origins: Iterable[str] = ()) -> str:
    """The best name for an item of which a v2 file holds only the id. An NPC feature's ends with its origin."""
    words = re.sub(r"^(?:.*?_+)??(?:mf|mw|ms|wm|cb|t|pg|npc[cft]|weapons|systems)_", "", item_id)
    for origin in origins:
        words = words.removesuffix("_" + origin.partition("_")[2])
    return name(" ".join(word.capitalize() for word in words.split("_")), "Unknown")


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


class Names:
    """Hands out names that differ by more than case, numbering the repeats."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(map(fold, taken))

    def claim(self, wanted: str) -> str:
        found, number = wanted, 1
        while fold(found) in self._taken:
            number += 1
            found = f"{wanted[: limits.NAME_LENGTH - 5].rstrip()} {number}"
        self._taken.add(fold(found))
        return found
