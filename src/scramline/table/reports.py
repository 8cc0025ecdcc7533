"""What a seat is told. Each of these is made for one seat, and holds nothing that it may not see."""

from msgspec import Struct

from scramline.game.events import Tone
from scramline.table.records import Kind


class Sentence(Struct, frozen=True):
    text: str
    tone: Tone = "plain"
    unit: str = ""


class Told(Struct, frozen=True):
    """An entry of the log. Only the GM and whoever sent it get its `line`."""

    revision: int
    kind: Kind
    by: str
    at: str
    line: str
    sentences: tuple[Sentence, ...]
    undone: bool


class Asked(Struct, frozen=True, kw_only=True):
    """A question that a command is waiting on: `dice` to roll, or `options` to pick from."""

    id: int
    waiting_for: str
    mine: bool
    can_answer: bool
    can_cancel: bool
    so_far: tuple[Sentence, ...]
    unit: str = ""
    title: str = ""
    dice: tuple[int, ...] = ()
    by_total: bool = False
    options: tuple[str, ...] = ()
    default: tuple[str, ...] | None = None
    many: bool = False


class Notice(Struct, frozen=True):
    """Why a seat's waiting command was dropped. Its id is that of the question."""

    id: int
    text: str


class Outcome(Struct, frozen=True):
    """A new entry, or the question that stands in its way. `repeated` means that this had been done already."""

    revision: int
    entry: Told | None = None
    question: Asked | None = None
    repeated: bool = False
    notes: tuple[str, ...] = ()
