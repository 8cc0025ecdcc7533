"""One table's SQLite file. Each table has its own, so that damage to one cannot reach another."""

import errno
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import msgspec

from scramline.errors import StorageError, at
from scramline.migrations import FORMAT, check_format
from scramline.table.errors import DamagedError
from scramline.table.records import Entry, Header, Kind, Receipt
from scramline.table.serialization import digest

SCHEMA = f"""
CREATE TABLE header (id INTEGER PRIMARY KEY CHECK (id = 1), json TEXT NOT NULL);
CREATE TABLE entries (revision INTEGER PRIMARY KEY, kind TEXT NOT NULL, json TEXT NOT NULL);
CREATE TABLE pieces (digest TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE receipts (request TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
"""
FULL = "the disk is full, so this was not saved and nothing has changed: free some space, and try again"
READ_ONLY = (
    "the data folder cannot be written to, so nothing has changed: make it writable, or name another with --data"
)
BUSY = "another program is holding this file, so nothing has changed: close that program, and try again"
FAILED = "the disk would not take this, so nothing has changed: check that it is connected and not full, and try again"
DAMAGED = "the file is damaged, and is left as it is: put back a copy of it, or import an export"
CAUSES = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_PERM: READ_ONLY,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_IOERR: FAILED,
}


@contextmanager
def disk(place: object = "") -> Iterator[None]:
    """Put what the disk, SQLite or a decoder complains of into words for the GM."""
    with at(str(place)):
        try:
            yield
        except OSError as error:
            denied = error.errno in (errno.EACCES, errno.EPERM, errno.EROFS)
            other = f"{error.strerror}, so nothing has changed: check the data folder, or name another with --data"
            raise StorageError(FULL if error.errno == errno.ENOSPC else READ_ONLY if denied else other) from error
        except (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError) as error:
            cause = CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            raise StorageError(cause) if cause else DamagedError(DAMAGED) from error


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.piece = lru_cache(maxsize=4096)(self._piece)
        self.entry = lru_cache(maxsize=1024)(self._entry)

    @classmethod
    def in_memory(cls) -> Self:
        """Unlike a file's, it may be handed from one thread to another."""
        connection = sqlite3.connect(":memory:", check_same_thread=False)
        connection.executescript(SCHEMA)
        return cls(connection)

    @classmethod
    def open(cls, path: Path) -> Self:
        with disk():
            # Only a read-only connection is sure to leave a newer or a foreign file as it is. But it cannot roll
            # back the journal that a kill leaves, if it falls while a new table is being switched to WAL.
            mode = "rw" if Path(f"{path}-journal").exists() else "ro"
            with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True, timeout=1)) as looking:
                (version,) = looking.execute("PRAGMA user_version").fetchone()
            check_format(version)
            if version < 1:
                raise DamagedError(DAMAGED)
            connection = sqlite3.connect(path, timeout=1)
            try:
                connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
            except sqlite3.Error:
                connection.close()
                raise
        return cls(connection)

    def save_as(self, path: Path, header: Header) -> None:
        """A copy under another header. It is there whole, or not at all."""
        draft = path.with_suffix(".part")
        with disk():
            try:
                with closing(sqlite3.connect(draft)) as connection:
                    self.connection.backup(connection)
                    connection.executescript("PRAGMA journal_mode = DELETE; DELETE FROM receipts")
                    Store(connection).write(header)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)

    def snapshot(self) -> Self:
        copy = self.in_memory()
        with disk():
            self.connection.backup(copy.connection)
        return copy

    def close(self) -> None:
        self.connection.close()

    def write(
        self,
        header: Header | None,
        entries: Iterable[Entry] = (),
        pieces: Mapping[str, bytes] | None = None,
        receipts: Mapping[str, Receipt] | None = None,
    ) -> None:
        """All of it is on the disk when this returns, or none of it is."""
        rows: dict[str, Iterable[tuple[Any, ...]]] = {
            "REPLACE INTO header VALUES (1, ?)": [(_json(header),)] if header else [],
            "INSERT INTO entries VALUES (?, ?, ?)": ((e.revision, e.kind, _json(e)) for e in entries),
            "INSERT OR IGNORE INTO pieces VALUES (?, ?)": ((k, v.decode()) for k, v in (pieces or {}).items()),
            "INSERT INTO receipts VALUES (?, ?)": ((k, _json(v)) for k, v in (receipts or {}).items()),
        }
        with disk(), self.connection:
            for statement, values in rows.items():
                self.connection.executemany(statement, values)

    def header(self) -> Header:
        with disk():
            return msgspec.json.decode(self._one("SELECT json FROM header"), type=Header)

    def kinds(self) -> list[tuple[int, Kind]]:
        with disk():
            return self.connection.execute("SELECT revision, kind FROM entries ORDER BY revision").fetchall()

    def receipt(self, request: str) -> Receipt | None:
        with disk():
            row = self.connection.execute("SELECT json FROM receipts WHERE request = ?", [request]).fetchone()
            return msgspec.json.decode(row[0], type=Receipt) if row else None

    def everything(self) -> tuple[list[msgspec.Raw], dict[str, msgspec.Raw]]:
        """Each entry and each piece, as stored."""
        with disk():
            entries = self.connection.execute("SELECT json FROM entries ORDER BY revision")
            pieces = self.connection.execute("SELECT digest, json FROM pieces ORDER BY digest")
            return [msgspec.Raw(json) for (json,) in entries], {name: msgspec.Raw(json) for name, json in pieces}

    def _entry(self, revision: int) -> Entry:
        with disk():
            return msgspec.json.decode(self._one("SELECT json FROM entries WHERE revision = ?", revision), type=Entry)

    def _piece(self, name: str) -> bytes:
        with disk():
            piece = self._one("SELECT json FROM pieces WHERE digest = ?", name)
        if digest(piece) != name:
            raise DamagedError(DAMAGED)
        return piece

    def _one(self, query: str, *values: object) -> bytes:
        if not (row := self.connection.execute(query, values).fetchone()):
            raise DamagedError(DAMAGED)
        return str(row[0]).encode()


def _json(record: msgspec.Struct) -> str:
    return msgspec.json.encode(record).decode()
