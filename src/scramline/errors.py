"""The one family of errors, and the wording that they share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class ScramlineError(Exception):
    """Something that the user can mend. Nothing was changed."""

    def __init__(self, cause: str, *, field: str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.field = field  # lets a form show the message beside the right input
        self.places: list[str] = []

    def __str__(self) -> str:
        return ": ".join([*self.places, self.cause])


class InputError(ScramlineError):
    """A file, line, form or argument that cannot be understood, or that is past a limit."""


class EndlessError(InputError):
    """Effects that set each other off without end."""


class RefusedError(ScramlineError):
    """A command that the rules do not allow now."""

    forceable = False


class OutOfReachError(ScramlineError):
    """Exact odds that would take too long or too much memory."""


class UnavailableError(ScramlineError):
    """Work that was cut short by the server stopping or a process dying."""


class StorageError(ScramlineError):
    """Something that cannot be read from the disk or written to it."""


@contextmanager
def at(place: str, *, field: str | None = None) -> Iterator[None]:
    """Say where an error raised inside the block happened: a file, a line, a key."""
    try:
        yield
    except ScramlineError as error:
        if place:
            error.places.insert(0, place)
        error.field = field or error.field
        raise


def unknown(kind: str, word: str, known: Iterable[str]) -> InputError:
    """The error for a word that is not one of `known`, with the likeliest fix."""
    from difflib import get_close_matches  # only a mistake pays for the import

    spelled = {name.casefold(): name for name in known}
    if close := get_close_matches(word.casefold(), spelled, n=1):
        fix = f"did you mean {spelled[close[0]]}?"
    elif spelled:
        fix = "choose from " + ", ".join(list(spelled.values())[:12]) + (", ..." if len(spelled) > 12 else "")
    else:
        fix = "there is none to choose from"
    return InputError(f"no {kind} {word[:80]!r}: {fix}")
