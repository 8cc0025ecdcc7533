"""TOML as people type it: a phone's quotes and minus signs, and `True`. Valid TOML is read as it is."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from scramline import limits
from scramline.errors import InputError
from scramline.game.words import STRAIGHT

MOST_DOTS = 10 * limits.NESTING  # on a line: tomllib's time and memory grow with the square of a dotted key
TOO_DEEP = f"a key or a value is nested too deeply, or is too long: {limits.NESTING} levels are plenty"
BACKSLASHES = "write a Windows path with / or in 'single quotes', as a backslash in \"double quotes\" is an escape"
# Well-formed strings and comments come first, and are left alone. So is a stray escape: a search for the end of
# a string must not start again at each quote that it has passed.
PIECES = re.compile(
    r"""(?P<kept>\\.|\"{3}(?:\\.|[^\\])*?\"{3,5}|'{3}.*?'{3,5}|"(?!["“”]{2})(?:\\.|[^"\\\n])*"|'[^'\n]*'|\#[^\n]*)"""
    r"""|["“”]{3}(?P<long>.*?)["“”]{3}"""
    r"""|["“”„](?P<short>(?:[^"“”„\n]|“[^"“”\n]*”)*)["“”]"""
    r"""|['‘’](?P<literal>(?:[^'‘’\n]|(?<=\w)’(?=\w))*)['‘’]"""
    r"""|(?P<word>[\w\-−–—\u0300-\u036f]+)(?P<key>[ \t]*[=.\]])?|(?P<space>[\u00a0\u202f\u3000])""",
    re.DOTALL,
)


def read_toml(text: str) -> dict[str, Any]:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    outside_strings = PIECES.sub(lambda found: found["key"] or "", text)
    if any(line.count(".") > MOST_DOTS for line in outside_strings.split("\n")):
        raise InputError(TOO_DEEP)
    try:
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text)
        return tomllib.loads(PIECES.sub(_mended, text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explained(str(error), text)) from None
    except (RecursionError, ValueError):
        raise InputError(TOO_DEEP) from None


def _explained(error: str, text: str) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", error, re.DOTALL)
    cause, line = (found[1], text.split("\n")[int(found[2]) - 1].strip()) if found else (error, "")
    if cause.startswith(("Cannot", "Duplicate")):
        fix = "give each key and unit once"
    elif "\\" in line:
        fix = BACKSLASHES
    else:
        fix = 'write `key = value`, with "quotes" around text and odd names'
    if not found:
        return f"not valid TOML ({cause[:100]}): {fix}"
    return f"line {found[2]}: not valid TOML ({cause[:100]}) in {line[:60]!r}: {fix}"


def _mended(found: re.Match[str]) -> str:
    if found["long"] is not None:
        return f'"""{found["long"]}"""'
    if found["short"] is not None:
        return f'"{found["short"]}"'
    if found["literal"] is not None:
        return f"'{found['literal']}'"
    if found["word"]:
        word, after = found["word"].translate(STRAIGHT), found["key"] or ""
        if word.lower() in ("true", "false") and not after.endswith(("=", ".")) and not _ends_a_header(found):
            return word.lower() + after
        return (f'"{word}"' if after and not word.isascii() else word) + after
    return " " if found["space"] else found[0]


def _ends_a_header(word: re.Match[str]) -> bool:
    """As in `[units.TRUE]`, where it is a name, unlike in `[True]`."""
    return word.string[max(0, word.start() - 10) : word.start()].rstrip(" \t").endswith(".")
