"""What people do to the data folder: copy files in, put backups back, and kill the server."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from tabling import Person, new_table
from test_released_files import stored

from scramline import Fight, migrations
from scramline.errors import StorageError
from scramline.table import Library
from scramline.table.errors import MissingError
from scramline.table.export import archive
from scramline.table.store import table_file

KILLED = 9
# Opens the table `old`, and dies without a word at the Nth call that syncs, renames or deletes a file.
DIES_IN_MIGRATION = f"""
import os, sys
from pathlib import Path
from scramline.table import Library
library, left = Library(Path(sys.argv[1])), int(sys.argv[2])
def count(event, arguments):
    global left
    left -= event in ("os.rename", "os.remove")
    if not left:
        os._exit({KILLED})
sys.addaudithook(count)
library.table("old")
"""


@pytest.fixture
def folder(library):
    return library.folder / "tables"


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def put_back(path, data):
    time.sleep(0.02)  # a file's times are only so fine
    path.write_bytes(data)


def leave_wal(path, entries):
    """As format 1's server did when its terminal was closed: these entries are only in the WAL. Gives the file."""
    with closing(sqlite3.connect(path)) as connection:
        rows = connection.execute("SELECT * FROM entries ORDER BY revision DESC LIMIT ?", [entries]).fetchall()
        connection.executescript(f"DELETE FROM entries WHERE revision >= {rows[-1][0]}; VACUUM")
    with closing(sqlite3.connect(path)) as connection:
        with connection:
            connection.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
        left = {file: file.read_bytes() for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm"))}
    for file, data in left.items():
        file.write_bytes(data)
    return left[path]


@pytest.fixture
def old(folder):
    """A format 1 table of 75 entries."""
    (path := folder / "old.sqlite").write_bytes(stored("traveller", "sqlite"))
    return path


def test_starting_deletes_the_servers_own_drafts_and_nothing_else(library, folder, table, reopen):
    theirs = ["my.party.sqlite", "notes.part", "trial.part"]
    for name in theirs:
        shutil.copy(table.store.path, folder / name)
    (draft := folder / f"{table_file.DRAFTS}killed").mkdir()
    (draft / "table").touch()
    reopen(table)
    assert names(folder) == sorted([*theirs, table.store.path.name])


@pytest.mark.parametrize("name", ["a1 - Copy.sqlite", "my.party.sqlite", "Frîday #2?.SQLITE", "import.sqlite"])
def test_a_file_copied_in_under_any_name_is_listed_and_plays(library, folder, table, gm, name):
    gm.do("Atlas heat 2")
    shutil.copy(table.store.path, folder / name)
    (found,) = [found for found in library.listing() if found.id != table.id]
    assert (found.file, found.revision, found.id.isalnum(), found.id != "import") == (name, 2, True, True)
    Person(library.table(found.id)).do("Atlas heat 1")
    assert (gm.view()["Atlas"]["heat"], library.table(found.id).revision) == (2, 3)


def test_a_backup_put_over_an_open_table_is_what_the_table_then_is(library, table, gm):
    backup = table.store.path.read_bytes()
    gm.do("Atlas heat 2")
    put_back(table.store.path, backup)
    with pytest.raises(StorageError, match="replaced"):
        gm.do("Atlas heat 1")
    assert Person(library.table(table.id)).do("Atlas heat 1").revision == 2
    assert table.closing


def test_a_table_whose_file_is_removed_takes_no_more_commands(library, table):
    table.store.close()
    table.store.path.unlink()
    with pytest.raises(MissingError):
        library.table(table.id)


def test_a_journal_is_not_applied_to_a_backup_that_was_put_back(library, folder, table, gm, reopen):
    path, backup = table.store.path, table.store.path.read_bytes()
    for _ in range(30):
        gm.do("Atlas overshield 1d6")
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE entries SET json = zeroblob(9999)")
        journal = Path(f"{path}-journal").read_bytes()
    Path(f"{path}-journal").write_bytes(journal)
    put_back(path, backup)
    assert reopen(table).revision == 1
    assert f"{path.name}-journal.unused" in names(folder)


def test_the_entries_in_a_released_wal_join_their_file(library, folder, old):
    leave_wal(old, 20)
    assert library.table("old").revision == 75
    assert names(folder) == ["old.sqlite"]


def test_a_wal_that_was_copied_with_its_file_joins_it_in_whatever_order_they_came(library, old):
    data = leave_wal(old, 20)
    os.utime(f"{old}-wal", (0, 0))
    put_back(old, data)
    assert [found.revision for found in library.listing()] == [75]


def test_a_wal_does_not_undo_a_restore_and_what_it_held_is_kept_as_another_table(library, old):
    put_back(old, leave_wal(old, 20))
    found = {found.name: found.revision for found in library.listing()}
    assert (found, library.table("old").revision) == ({"Friday": 55, "Friday (recovered)": 75}, 55)


def test_a_wal_does_not_damage_another_file_that_was_put_in_its_files_place(library, folder, old):
    leave_wal(old, 20)
    put_back(old, stored("lancer", "sqlite"))
    assert [(found.game, found.revision) for found in library.listing()] == [("lancer", 93)]
    assert names(folder) == ["old.sqlite", "old.sqlite-wal.unused"]


def test_a_migration_that_is_killed_at_any_point_leaves_the_old_file_or_the_new(tmp_path):
    (folder := tmp_path / "tables").mkdir()
    for calls in range(1, 99):
        (path := folder / "old.sqlite").write_bytes(stored("traveller", "sqlite"))
        before = leave_wal(path, 20)
        ended = subprocess.run([sys.executable, "-c", DIES_IN_MIGRATION, tmp_path, str(calls)], check=False).returncode
        assert path.read_bytes() == before or path.read_bytes()[63] == migrations.FORMAT
        with closing(Library(tmp_path)) as library:
            assert [found.revision for found in library.listing()] == [75]
        if ended != KILLED:
            break
    assert (ended, calls > 2) == (0, True)


def test_a_format_1_file_that_cannot_be_migrated_whole_is_left_as_it_is(library, folder, old):
    old.write_bytes(spoiled := old.read_bytes().replace(b'"name":"Husk"', b'"name":"Rusk"', 1))
    assert "damaged" in library.listing()[0].problem
    assert (old.read_bytes(), names(folder)) == (spoiled, ["old.sqlite"])


def test_a_later_step_reaches_the_store_the_export_and_a_saved_fight(library, old, monkeypatch):
    class Later(migrations.Step):
        def world(self, world):
            world["round"] = 7

        def unit(self, unit):
            unit["band"], unit["sheet"]["side"] = 9, self.game

        def event(self, event):
            event["unit"] = event["unit"].upper()

        def entry(self, entry):
            entry["by"] = "Somebody"

        def seat(self, seat):
            seat["name"] += "!"

        def waiting(self, waiting):
            waiting["id"] += 100

    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, Later])
    for table in library.table("old"), archive.restore(stored("traveller", "scramline.json")):
        first, unit = table.world_at(1), table.world.units[0]
        assert (first.round, first.units[0].band, unit.side, table.seats[0].name) == (7, 9, "traveller", "Ann!")
        assert (table.head.by, table.header.waiting[0].id > 100) == ("Somebody", True)
        assert "KESTREL" in Person(table).hears()
    fight = Fight.loads(stored("traveller", "fight.json").decode())
    assert (fight.round, fight.units["Kestrel"].band, fight.units["Kestrel"].side) == (7, 9, "traveller")


def test_any_number_of_tables_play_with_a_few_descriptors(library):
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (len(names(Path("/dev/fd"))) + 20, usual[1]))
    try:
        tables = [new_table(library, "traveller") for _ in range(40)]
        assert all(Person(table).do("Kestrel move +1").entry for table in tables)
        resource.setrlimit(resource.RLIMIT_NOFILE, (1, usual[1]))
        with pytest.raises(StorageError, match=r"many.* open"):
            library.copy(tables[0])
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, usual)
