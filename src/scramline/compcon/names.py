"""Names from other people's files, made safe to print and to type."""

import re
import unicodedata
from collections.abc import Iterable

from scramline import limits
from scramline.compcon.budget import spend
from scramline.game.words import UNPRINTABLE, fold

_QUOTES = str.maketrans(dict.fromkeys('"“”„', "") | dict.fromkeys("‘’", "'"))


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


class UniqueNames:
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
