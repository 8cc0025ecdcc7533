"""What is stored. These names are the format: a later release may add a field with a default, and nothing else."""

from secrets import token_urlsafe
from typing import Literal

from msgspec import Raw, Struct, field

from scramline.chance import Faces

GM_SEAT, TV_SEAT = 0, -1
Role = Literal["gm", "player", "tv"]
Kind = Literal["start", "line", "amend", "edit", "fight", "undo", "redo"]


def new_secret() -> str:
    return token_urlsafe(16)


class Seat(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    role: Role = "player"
    secret: str = field(default_factory=new_secret)
    units: tuple[int, ...] = ()
    own_dice: bool = False
    released: bool = False  # the GM lets it be taken back by name at once


class Slot(Struct, frozen=True, array_like=True):
    """Which roll or choice of a command this is, so that it is known again when the command is run anew."""

    unit: int
    title: str
    nth: int


class Draw(Struct, frozen=True, omit_defaults=True):
    slot: Slot
    dice: tuple[int, ...] = ()
    faces: Faces = ()
    called: bool = False  # a player called out the total, and these faces only add up to it


class Pick(Struct, frozen=True):
    slot: Slot
    options: tuple[str, ...]
    picked: tuple[str, ...]


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Dice to roll, or else options to pick from."""

    slot: Slot
    by_gm: bool = False
    dice: tuple[int, ...] = ()
    by_total: bool = False
    options: tuple[str, ...] = ()
    default: tuple[str, ...] | None = None
    many: bool = False


class Attempt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A command, and all that has been rolled and picked for it."""

    seat: int
    line: str
    amends: int = 0
    draws: tuple[Draw, ...] = ()
    picks: tuple[Pick, ...] = ()
    faces: Faces = ()  # typed with the line, and not used yet
    answers: tuple[str, ...] = ()


class Waiting(Struct, frozen=True):
    id: int
    attempt: Attempt
    question: Question
    events: Raw


class Header(Struct, frozen=True, kw_only=True):
    """All that is outside the log, and that undo leaves alone."""

    game: str
    name: str
    invite: str = field(default_factory=new_secret)
    gm: Seat = Seat(id=GM_SEAT, name="The GM", role="gm", secret="")  # the GM's secret is the library's
    tv: Seat = field(default_factory=lambda: Seat(id=TV_SEAT, name="TV", role="tv"))
    seats: tuple[Seat, ...] = ()
    waiting: tuple[Waiting, ...] = ()
    deleted: bool = False
    # No id is used twice, even after an undo, or a seat could come to hold a unit that it never claimed.
    last_unit: int = 0
    last_seat: int = 0
    last_question: int = 0


class State(Struct, frozen=True):
    """A world, as the digests of its pieces: its own parts, then each unit's parts and sheet."""

    world: str
    units: tuple[tuple[str, str], ...]


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    revision: int
    kind: Kind
    at: str
    seat: int
    by: str
    state: State  # after it
    events: Raw
    base: int = 0  # the entry on whose state it was played
    target: int = 0  # the entry that it undoes, redoes or amends
    line: str = ""  # without its faces and answers
    played: str = ""  # with them
    draws: tuple[Draw, ...] = ()
    picks: tuple[Pick, ...] = ()


class Receipt(Struct, frozen=True, omit_defaults=True):
    """What a request led to, kept so that sending it again does nothing more."""

    entry: int = 0
    question: int = 0
    seat: int = 0
    notes: tuple[str, ...] = ()
