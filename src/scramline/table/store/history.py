"""Which entries still stand. The log only grows: undo, redo and amend are entries too."""

from collections.abc import Iterable

from scramline.table.errors import DamagedError
from scramline.table.store.database import DAMAGED
from scramline.table.store.records import Kind


class History:
    def __init__(self, kinds: Iterable[tuple[int, Kind]]) -> None:
        self.revision = 0
        self.done: list[int] = []  # undo takes the last of these
        self.undone: list[int] = []  # and redo the last of these
        self.standing: set[int] = set()  # those done and not amended since
        self.amendments: set[int] = set()
        self.cancellations: set[int] = set()  # they change no state, so undo passes over them
        for revision, kind in kinds:
            possible = {"start": revision == 1, "undo": len(self.done) > 1, "redo": bool(self.undone)}
            if revision != self.revision + 1 or not possible.get(kind, revision > 1):
                raise DamagedError(DAMAGED)
            self.add(kind)

    @property
    def head(self) -> int:
        """The newest entry that stands."""
        return self.done[-1]

    def add(self, kind: Kind) -> None:
        self.revision += 1
        if kind == "cancel":
            self.cancellations.add(self.revision)
            return
        if kind == "undo":
            self.undone.append(revision := self.done.pop())
            self.standing.discard(revision)
            self.standing.add(self.head)
            return
        if kind == "redo":
            revision = self.undone.pop()
        else:
            revision = self.revision
            self.undone.clear()
        if kind == "amend":
            self.amendments.add(revision)
        if revision in self.amendments:
            self.standing.discard(self.head)
        self.done.append(revision)
        self.standing.add(revision)
