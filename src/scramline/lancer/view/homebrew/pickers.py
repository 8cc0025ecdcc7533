"""Pickers that write a line, and that follow one that is typed. They know no word of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from scramline.game.words import key, split

Picks = dict[str, str]  # by the key of a menu or an entry


class Option(NamedTuple):
    key: str
    words: str  # as the menu shows it
    parts: tuple["Part", ...] = ()  # what it writes, and asks for in turn
    group: str = ""


class Menu(NamedTuple):
    key: str
    label: str
    options: tuple[Option, ...]  # the first is picked unless another is
    after: str = ""  # it is left out while this menu has its blank option


class Entry(NamedTuple):
    """One word to type."""

    key: str
    label: str
    default: str
    quoted: bool = False


Part = str | Menu | Entry | Callable[[], tuple["Part", ...]]  # the last is made only when it is come to


class Picker(NamedTuple):
    key: str
    label: str
    value: str
    options: tuple[Option, ...] = ()  # with none, it is typed


def under(prefix: str, parts: Sequence[Part]) -> tuple[Part, ...]:
    """The same parts with longer keys, so that a form can have them in several places."""

    def moved(part: Part) -> Part:
        if isinstance(part, Menu):
            part = part._replace(options=tuple(o._replace(parts=under(prefix, o.parts)) for o in part.options))
        return part._replace(key=f"{prefix}.{part.key}") if isinstance(part, Menu | Entry) else part

    return tuple(map(moved, parts))


def write(parts: Sequence[Part], picks: Mapping[str, str]) -> tuple[str, list[Picker]]:
    """The line, and the pickers that bear on it. A pick that is no longer offered gives way to the first that is."""
    words: list[str] = []
    pickers: dict[str, Picker] = {}
    waiting = list(reversed(parts))
    while waiting:
        part = waiting.pop()
        if isinstance(part, str):
            words.append(part)
        elif isinstance(part, Entry):
            value = picks.get(part.key, "").strip() or part.default
            pickers[part.key] = Picker(part.key, part.label, value)
            words.append('"{}"'.format(value.replace('"', '""')) if part.quoted else value)
        elif isinstance(part, Menu):
            if not part.after or (part.after in pickers and pickers[part.after].value):
                option = next((each for each in part.options if each.key == picks.get(part.key)), part.options[0])
                pickers[part.key] = Picker(part.key, part.label, option.key, part.options)
                waiting += reversed(option.parts)
        else:
            waiting += reversed(part())
    line = " ".join(filter(None, words)).replace(" :", ":").replace(" ;", ";")
    return line, [picker for picker in pickers.values() if len(picker.options) != 1]


def read(parts: Sequence[Part], line: str) -> Picks | None:
    """The picks that write this line; None if there are none."""
    return next(_matches(tuple(parts), _words(line), {}), None)


@lru_cache(maxsize=2048)
def _words(text: str) -> tuple[str, ...]:
    """A name in quotes keeps its opening quote, and no keyword keeps its case or its hyphen."""
    found = split(text.replace(":", " : ").replace(";", " ; "))
    return tuple(piece for word in found for piece in ([f'"{word.text}'] if word.quoted else _pieces(word.text)))


def _pieces(word: str) -> list[str]:
    return key(word).split("_") if word[0].isalpha() and not any(map(str.isdigit, word)) else [word]


def _matches(parts: tuple[Part, ...], words: tuple[str, ...], picks: Picks) -> Iterator[Picks]:
    if not parts:
        yield from () if words else (picks,)
        return
    part, rest = parts[0], parts[1:]
    if isinstance(part, str):
        if words[: len(wanted := _words(part))] == wanted:
            yield from _matches(rest, words[len(wanted) :], picks)
    elif isinstance(part, Entry):
        if words and (words[0].startswith('"') if part.quoted else any(map(str.isdigit, words[0]))):
            yield from _matches(rest, words[1:], picks | {part.key: words[0].removeprefix('"')})
    elif isinstance(part, Menu):
        if part.after and not picks.get(part.after):
            yield from _matches(rest, words, picks)
            return
        for option in part.options:
            yield from _matches((*option.parts, *rest), words, picks | {part.key: option.key})
    else:
        yield from _matches((*part(), *rest), words, picks)
