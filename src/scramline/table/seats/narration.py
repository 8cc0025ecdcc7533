"""The log's words. They are made from stored events when a seat reads them, and never stored."""

from functools import lru_cache

from scramline.game import GM, Sight
from scramline.table.reports import Sentence, Told, sentences
from scramline.table.secrecy import sight_then
from scramline.table.store.events import UnitRevealed
from scramline.table.store.records import Entry
from scramline.table.table import Table

VERBS = {"undo": "undoes", "redo": "redoes"}
# What decides how a player hears the log: the units held, and the version of the veils. None is the GM.
Listener = tuple[tuple[int, ...], int] | None


@lru_cache(maxsize=20_000)
def heard(table: Table, revision: int, listener: Listener) -> tuple[Sentence, ...]:
    entry = table.store.entry(revision)
    if entry.kind in VERBS:
        gist = [sentence.text for sentence in heard(table, entry.target, listener)[:1]]
        if listener is None:
            gist = [table.store.entry(entry.target).line or "".join(gist) or "an edit"]
        return tuple(Sentence(f"{entry.by} {VERBS[entry.kind]}: {text}") for text in gist)
    return sentences(table.events(entry), _sight(table, entry, listener))


@lru_cache(maxsize=4096)
def told(table: Table, revision: int, listener: Listener, seat: int, stands: bool) -> Told | None:
    """An entry as this seat is told it; None if it hears nothing of it."""
    entry, said = table.store.entry(revision), heard(table, revision, listener)
    line = entry.line if listener is None or entry.seat == seat else ""
    undone = entry.kind not in (*VERBS, "cancel") and not stands
    return Told(revision, entry.kind, entry.by, entry.at, line, said, undone) if said or line else None


def _sight(table: Table, entry: Entry, listener: Listener) -> Sight:
    if listener is None:
        return GM
    before, after = table.world_at(entry.base or entry.revision), table.world_at(entry.revision)
    if all(isinstance(event, UnitRevealed) for event in table.events(entry)):
        before = after  # that it was hidden until now is no secret
    return sight_then(before, after, listener[0], table.veils.since(entry.revision), played=bool(entry.line))
