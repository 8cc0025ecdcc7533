"""A table's one file, which holds all that was answered however the server ends."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock

from scramline.errors import StorageError
from scramline.table.store.database import ScratchStore, Store, disk
from scramline.table.store.records import Header

DRAFTS = ".scramline-draft-"
MOST_CONNECTIONS = 8  # however many tables are open: a Mac gives a program 256 descriptors, for its sockets too
# SQLite's rollback journal lasts only for a commit, where a WAL would keep the newest entries in a second file.
# EXTRA syncs the journal's deletion, without which a power cut could still roll the commit back.
DURABLE = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON"
REPLACED = "the table's file has just been replaced or moved, so nothing has changed: reload the page"
Stamp = tuple[int, int, int] | None

_connections: dict["StoreFile", sqlite3.Connection] = {}  # the last used last
_lock = RLock()


def stamp(path: Path) -> Stamp:
    """What changes when a file is written, replaced or removed."""
    with disk():
        try:
            status = path.stat()
        except FileNotFoundError:
            return None
    return status.st_ino, status.st_size, status.st_mtime_ns


class StoreFile(Store):
    """A file of today's format, with no journal beside it: see `recovery.make_current`."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self._stamp = stamp(path)

    @property
    def replaced(self) -> bool:
        """Whether anything else has changed the file, as by putting a backup over it."""
        return stamp(self.path) != self._stamp

    @contextmanager
    def connected(self) -> Iterator[sqlite3.Connection]:
        with _lock, disk():
            if self.replaced:
                raise StorageError(REPLACED)
            connection = _connections.pop(self) if self in _connections else self._connect()
            _connections[self] = connection
            changes = connection.total_changes
            try:
                yield connection
            finally:
                if connection.total_changes != changes:
                    self._stamp = stamp(self.path)

    def close(self) -> None:
        with _lock:
            if connection := _connections.pop(self, None):
                connection.close()

    def _connect(self) -> sqlite3.Connection:
        if len(_connections) >= MOST_CONNECTIONS:
            next(iter(_connections)).close()
        address = f"{self.path.resolve().as_uri()}?mode=rw"
        connection = sqlite3.connect(address, uri=True, timeout=1, check_same_thread=False)
        try:
            connection.executescript(DURABLE)
        except sqlite3.Error:
            connection.close()
            raise
        return connection


@contextmanager
def draft_folder(within: Path) -> Iterator[Path]:
    with disk(), TemporaryDirectory(prefix=DRAFTS, dir=within, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def clear_drafts(within: Path) -> None:
    """Those that a killed server left."""
    for folder in within.glob(f"{DRAFTS}*"):
        shutil.rmtree(folder, ignore_errors=True)


def save(path: Path, store: Store, header: Header, last: int, *, receipts: bool = False) -> None:
    """Write a store's log up to that revision as a file. It is there whole, or the path is as it was."""
    with draft_folder(path.parent) as folder:
        with closing(ScratchStore(str(draft := folder / "table"))) as copy, copy.connected() as connection:
            connection.executemany("INSERT INTO entries VALUES (?, ?, ?)", store.entry_rows(last))
            connection.executemany("INSERT INTO pieces VALUES (?, ?)", store.piece_rows())
            if receipts:
                connection.executemany("INSERT INTO receipts VALUES (?, ?)", store.select("SELECT * FROM receipts"))
            connection.commit()
            connection.executescript(DURABLE)
            copy.write(header)  # which syncs the whole file
        draft.replace(path)
        _sync_names(path.parent)


def _sync_names(folder: Path) -> None:
    if os.name == "posix":  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
