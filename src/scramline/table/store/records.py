"""What is stored. These names are the format: a later release may add a field with a default, and nothing else."""

from secrets import randbelow, token_urlsafe
from typing import Literal

from msgspec import Raw, Struct, field

from scramline.chance import Faces

GM_SEAT, TV_SEAT, COMPUTER_SEAT = 0, -1, -2
Role = Literal["gm", "player", "tv"]
Pace = Literal["slow", "normal", "fast"]
Kind = Literal["start", "line", "amend", "edit", "fight", "undo", "redo", "cancel"]


def new_secret() -> str:
    return token_urlsafe(16)


class Seat(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    role: Role = "player"
    secret: str = field(default_factory=new_secret)
    units: tuple[int, ...] = ()
    own_dice: bool = False
    released: bool = False  # the GM lets it be taken back by name, with no more asking


COMPUTER = Seat(id=COMPUTER_SEAT, name="The computer", role="gm", secret="")  # no secret opens it


class Handover(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The sides that the computer plays, and how."""

    sides: tuple[str, ...] = ()  # folded
    pace: Pace = "normal"
    no_gm: bool = False
    paused_by: int | None = None  # a seat
    since: int = 0  # the revision at which it was last set going
    done: tuple[tuple[int, int], ...] = ()  # seats that will do no more in a moment, each with the entry that began it


class SeatRequest(Struct, frozen=True, kw_only=True):
    """Somebody with the invitation who waits for the GM's yes. Their secret then becomes the seat's."""

    id: int
    name: str
    units: tuple[int, ...]
    secret: str = field(default_factory=new_secret)
    code: str = field(default_factory=lambda: f"{randbelow(10_000):04}")
    declined: bool = False


class Slot(Struct, frozen=True, array_like=True):
    """Which roll or choice this is, so that it is known again when a command is run anew."""

    unit: int
    title: str
    nth: int  # among those of one command that are otherwise alike
    other: int | None = None  # whom a roll is against, or 0. A choice has None, as have the rolls of format 1


class Draw(Struct, frozen=True, omit_defaults=True):
    slot: Slot
    dice: tuple[int, ...] = ()
    faces: Faces = ()
    called: bool = False  # a player called out the total, and these faces only add up to it
    real: bool = False  # a person gave every face

    @property
    def shown(self) -> str:
        return str(sum(self.faces)) if self.called else ", ".join(map(str, self.faces))

    def plus(self, more: "Draw") -> "Draw":
        real = more.real and (self.real or not self.faces)
        return Draw(self.slot, self.dice + more.dice, self.faces + more.faces, self.called or more.called, real)


class Given(Struct, frozen=True):
    """Faces that a seat gave in answer to a question, and the roll as it stood before them."""

    seat: int
    before: Draw
    faces: Draw


class Pick(Struct, frozen=True, omit_defaults=True):
    slot: Slot
    options: tuple[str, ...]
    picked: tuple[str, ...]
    many: bool = False
    by_gm: bool = False
    argument: str = ""


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Dice to roll, or else options to pick from."""

    slot: Slot
    by_gm: bool = False
    dice: tuple[int, ...] = ()
    by_total: bool = False
    options: tuple[str, ...] = ()
    default: tuple[str, ...] | None = None
    many: bool = False
    title: str = ""  # if not the slot's
    needs: int | None = None  # the least that the dice must come to
    public_need: bool = False  # and that tells nothing of the unit that the roll is against
    stakes: str = ""


class Attempt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A command, and all that has been rolled and picked for it."""

    seat: int
    line: str
    amends: int = 0
    draws: tuple[Draw, ...] = ()
    picks: tuple[Pick, ...] = ()
    faces: Faces = ()  # typed with the line, and not used yet
    answers: tuple[str, ...] = ()
    answered: bool = False  # somebody has answered one of its questions
    given: tuple[Given, ...] = ()  # its latest answers, as far back as they were real faces
    taken_back: tuple[Draw, ...] = ()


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
    ask_to_join: bool = False  # a player who was removed has the invitation, so the GM lets each newcomer in
    advice: bool = True  # players may ask for the best move
    computer: Handover = Handover()
    # No id is used twice, even after an undo, or a seat could come to hold a unit that it never claimed.
    last_unit: int = 0
    last_seat: int = 0
    last_question: int = 0


class State(Struct, frozen=True, omit_defaults=True):
    """A world, as the digests of its pieces: its own parts, then each unit's parts and sheet."""

    world: str
    units: tuple[tuple[str, str], ...]
    sections: tuple[tuple[str, str], ...] = ()  # the name and digest of each large part, such as a map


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
    spare: tuple[Draw, ...] = ()  # after it: the dice of undone commands, kept in case their rolls come up again


class Receipt(Struct, frozen=True, omit_defaults=True):
    """What a request led to, kept so that sending it again does nothing more."""

    entry: int = 0
    question: int = 0
    seat: int = 0
    secret: str = ""  # that the seat was given
    notes: tuple[str, ...] = ()
