"""Bringing a table's file to today's format, with no journal left beside it.

A kill in mid-commit leaves a rollback journal, and format 1 kept a WAL. SQLite would apply either to whatever file is
there, though it be a backup that was put back since. So both ways are tried on copies, before anything is changed.
"""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

import msgspec
from msgspec.structs import replace

from scramline import limits
from scramline.migrations import FORMAT, Migration, check_format
from scramline.table.errors import DamagedError
from scramline.table.store.database import DAMAGED, ScratchStore, Store, disk
from scramline.table.store.records import Receipt
from scramline.table.store.table_file import draft_folder, save
from scramline.table.store.upgrading import MISSHAPEN, upgraded_header, upgraded_store
from scramline.table.table import Table

JOURNALS = ("-journal", "-wal")
RECOVERED = " (recovered)"


def make_current(path: Path) -> None:
    """A file that is damaged, or from a newer Scramline, is left as it is."""
    with disk(), ExitStack() as opened:
        path = path.resolve()
        found, uses_wal = _format_of(path)
        journals = [file for file in _beside(path, *JOURNALS) if file.stat().st_size]
        if found == FORMAT and not uses_wal and not journals:
            return
        alone = opened.enter_context(_read(path, []))
        joined = opened.enter_context(_read(path, journals)) if journals else alone
        if alone and (not joined or _is_backup(alone, joined, path, journals)):
            if joined and joined.revision > alone.revision:
                _save_recovered(path, joined)
            for journal in journals:
                journal.rename(_free(path.parent, journal.name, ".unused"))
            joined = alone
        if not joined:
            raise DamagedError(DAMAGED)
        save(path, joined.store, joined.header, joined.revision, receipts=True)
        for leftover in _beside(path, *JOURNALS, "-shm"):
            leftover.unlink()


def _format_of(path: Path) -> tuple[int, bool]:
    """And whether it is in WAL mode. Read from the header (sqlite.org/fileformat.html), as SQLite might write."""
    with path.open("rb") as file:
        header = file.read(100)
    found = int.from_bytes(header[60:64], signed=True)
    if not header.startswith(b"SQLite format 3\0") or found < 1:
        raise DamagedError(DAMAGED)
    check_format(found)
    return found, header[18] == 2


def _beside(path: Path, *suffixes: str) -> list[Path]:
    return [file for suffix in suffixes if (file := Path(f"{path}{suffix}")).exists()]


def _is_backup(alone: Table, joined: Table, path: Path, journals: list[Path]) -> bool:
    """Whether a file that is sound with and without its journals was put there after them."""
    if alone.revision >= joined.revision:
        return alone.revision > joined.revision + 1  # its own journal takes back one entry at most
    # The bytes of a file that was put back can be just those that its WAL started from, so only the times tell.
    # A journal that was moved after its last write came here together with the file.
    arrived, times = path.stat().st_ctime, [journal.stat() for journal in journals]
    return all(time.st_ctime < arrived and time.st_ctime < time.st_mtime + 1 for time in times)


def _save_recovered(path: Path, table: Table) -> None:
    header = replace(table.header, name=table.name[: limits.NAME_LENGTH - len(RECOVERED)] + RECOVERED)
    save(_free(path.parent, path.stem + RECOVERED, path.suffix), table.store, header, table.revision)


def _free(folder: Path, stem: str, suffix: str) -> Path:
    names = (f"{stem} {number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


@contextmanager
def _read(path: Path, journals: list[Path]) -> Iterator[Table | None]:
    """The table in memory, in today's format; None if any of it is damaged."""
    with draft_folder(path.parent) as folder, ExitStack() as opened:
        for file in (path, *journals):
            shutil.copyfile(file, folder / file.name.replace(path.name, "table", 1))
        try:
            with closing(ScratchStore(str(folder / "table"), new=False)) as copy:
                table = Table("", opened.enter_context(closing(_upgraded(copy))))
            table.events(table.head), table.world
        except (DamagedError, *MISSHAPEN):
            table = None
        yield table


def _upgraded(old: Store) -> Store:
    if old.select("PRAGMA integrity_check") != [("ok",)]:
        raise DamagedError(DAMAGED)
    [(found,)], [(last,)] = old.select("PRAGMA user_version"), old.select("SELECT max(revision) FROM entries")
    check_format(found)
    header = msgspec.json.decode(old.select("SELECT json FROM header")[0][0])
    migration = Migration(header["game"], found)
    entries = (text for _, _, text in old.entry_rows(last))
    store = upgraded_store(migration, upgraded_header(migration, header), entries, old.piece)
    receipts = old.select("SELECT request, json FROM receipts")
    store.write(None, receipts={request: msgspec.json.decode(text, type=Receipt) for request, text in receipts})
    return store
