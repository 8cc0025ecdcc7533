"""TOML as people type it: a phone's quotes and minus signs, and `True`."""

import re
import tomllib
from typing import Any

from scramline import limits
from scramline.errors import InputError
from scramline.game.words import STRAIGHT

MOST_DOTS = 10 * limits.NESTING  # on a line: tomllib's time and memory grow with the square of a dotted key
TOO_DEEP = f"a key or a value is nested too deeply, or is too long: {limits.NESTING} levels are plenty"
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
        return tomllib.loads(PIECES.sub(_mended, text))
    except tomllib.TOMLDecodeError as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)
        cause, where = (found[1], f"line {found[2]}: ") if found else (str(error), "")
        line = f" in {text.split(chr(10))[int(found[2]) - 1].strip()[:60]!r}" if found else ""
        twice = cause.startswith(("Cannot", "Duplicate"))
        fix = "give each key and unit once" if twice else 'write `key = value`, with "quotes" around text and odd names'
        raise InputError(f"{where}not valid TOML ({cause[:100]}){line}: {fix}") from None
    except (RecursionError, ValueError):
        raise InputError(TOO_DEEP) from None


def _mended(found: re.Match[str]) -> str:
    if found["long"] is not None:
        return f'"""{found["long"]}"""'
    if found["short"] is not None:
        return f'"{found["short"]}"'
    if found["literal"] is not None:
        return f"'{found['literal']}'"
    if found["word"]:
        word, after = found["word"].translate(STRAIGHT), found["key"] or ""
        if word.lower() in ("true", "false") and not after.endswith(("=", ".")):
            return word.lower() + after
        return (f'"{word}"' if after and not word.isascii() else word) + after
    return " " if found["space"] else found[0]
