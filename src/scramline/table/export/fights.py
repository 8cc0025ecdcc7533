"""A table's log, divided into its fights."""

from msgspec import Struct

from scramline.table.errors import MissingError
from scramline.table.table import Table

ASIDES = {"cancel"}  # kinds of entry that are told, and change no state


class FightListed(Struct, frozen=True):
    number: int  # from 1
    revision: int  # of the entry that holds its first state
    at: str


def fights(table: Table) -> list[FightListed]:
    """The oldest first."""
    return [FightListed(number, start, table.store.entry(start).at) for number, start in enumerate(_starts(table), 1)]


def fight_entries(table: Table, number: int | None = None) -> list[int]:
    """The revisions of one fight, by default the last: where it starts, all that stands, and what was cancelled."""
    starts = _starts(table)
    number = len(starts) if number is None else number
    if not 1 <= number <= len(starts):
        raise MissingError(f"there is no fight {number}: this table has had {len(starts)}", field="fight")
    last = starts[number] - 1 if number < len(starts) else table.revision
    kinds = table.store.kinds(starts[number - 1], last)
    return [revision for revision, kind in kinds if revision in table.history.standing or kind in ASIDES]


def _starts(table: Table) -> list[int]:
    return [revision for revision in table.store.fight_starts() if revision in table.history.standing]
