"""The data folder: all of a GM's tables, the GM's secret, and the lock that keeps a second server out."""

import re
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from secrets import token_hex

from msgspec import Struct
from msgspec.structs import replace

from scramline.errors import ScramlineError, StorageError, at
from scramline.game.arguments import check_name
from scramline.migrations import FORMAT, check_format
from scramline.scenario.file import Scenario
from scramline.table import commands
from scramline.table.caller import Caller
from scramline.table.editing import differences
from scramline.table.errors import DamagedError, MissingError
from scramline.table.records import Header, new_secret
from scramline.table.serialization import digest
from scramline.table.store import BUSY, DAMAGED, Store, disk
from scramline.table.table import Table

TABLE_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


class Listed(Struct, frozen=True, kw_only=True):
    """A table in the list. One that cannot be opened has a `problem`, and little else."""

    id: str
    name: str
    game: str = ""
    title: str = ""
    units: tuple[str, ...] = ()
    revision: int = 0
    changed: str = ""
    deleted: bool = False
    problem: str = ""


def listed(table: Table) -> Listed:
    return Listed(
        id=table.id,
        name=table.name,
        game=table.game.name,
        title=table.game.title,
        units=tuple(unit.name for unit in table.world.units if unit.part_of is None),
        revision=table.revision,
        changed=table.store.entry(table.revision).at,
        deleted=table.header.deleted,
    )


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.tables: dict[str, Table] = {}
        self._listed: dict[str, Listed] = {}  # of tables that are not open, which nothing can change
        self.on_new_table: Callable[[Table], None] = lambda table: None
        with disk(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (folder / "tables").mkdir(mode=0o700, exist_ok=True)
            self._lock, self.secret = _take(folder / "server.sqlite")
            (folder / "tables" / "trial.part").touch()  # so that a read-only folder is found now, and not mid-fight
            for leftover in (folder / "tables").glob("*.part*"):
                leftover.unlink()

    def send_watchers_away(self) -> None:
        for table in self.tables.values():
            table.closing = True
            table.announce()

    def close(self) -> None:
        for table in self.tables.values():
            table.store.close()
        self.tables.clear()
        self._lock.close()

    def table(self, table_id: str) -> Table:
        """Deleted or not."""
        if table_id not in self.tables:
            self.tables[table_id] = self._open(table_id)
        return self.tables[table_id]

    def listing(self) -> list[Listed]:
        """The last played first."""
        with disk():
            ids = [path.stem for path in (self.folder / "tables").glob("*.sqlite") if TABLE_ID.fullmatch(path.stem)]
        return sorted(map(self._look, ids), key=lambda found: found.changed, reverse=True)

    def create(self, scenario: Scenario, name: str) -> Table:
        return self.adopt(set_up(scenario, name))

    def adopt(self, table: Table, request: str = "") -> Table:
        """Save a table that was made in memory."""
        with closing(table.store):
            return self._keep(table, table.header, request)

    def copy(self, table: Table, request: str = "") -> Table:
        """Its players get their units back by name, as no secret is shared with the original."""
        name, header = f"{table.name[:50]} (copy)", table.header
        seats = tuple(replace(seat, secret=new_secret()) for seat in header.seats)
        tv = replace(header.tv, secret=new_secret())
        return self._keep(
            table, replace(header, name=name, invite=new_secret(), tv=tv, seats=seats, deleted=False), request
        )

    def _keep(self, table: Table, header: Header, request: str = "") -> Table:
        """Save a table's log as a new table. A request that is sent again finds the one that it made."""
        table_id = digest(f"{self.secret} {request}".encode())[:12] if request else token_hex(6)
        if not self._path(table_id).exists():
            table.store.save_as(self._path(table_id), header)
            self.on_new_table(self.table(table_id))
        return self.table(table_id)

    def _path(self, table_id: str) -> Path:
        return self.folder / "tables" / f"{table_id}.sqlite"

    def _open(self, table_id: str) -> Table:
        if not TABLE_ID.fullmatch(table_id) or f"{table_id}.sqlite" not in _names(self.folder / "tables"):
            raise MissingError("there is no such table: pick one from the list")
        with at(f"tables/{table_id}.sqlite"):
            store = Store.open(self._path(table_id))
            try:
                table = Table(table_id, store)
                if not table.revision:
                    raise DamagedError(DAMAGED)
                listed(table)
            except ScramlineError:
                store.close()
                raise
        return table

    def _look(self, table_id: str) -> Listed:
        if table_id in self.tables:
            return listed(self.tables[table_id])
        if table_id not in self._listed:
            try:
                table = self._open(table_id)
            except ScramlineError as error:
                return Listed(id=table_id, name=table_id, problem=str(error))
            self._listed[table_id] = listed(table)
            table.store.close()
        return self._listed[table_id]


def set_up(scenario: Scenario, name: str) -> Table:
    """A table in memory, with a scenario's units and its script played."""
    store = Store.in_memory()
    store.write(Header(game=scenario.game.name, name=table_name(name)))
    table, nobody = Table("", store), scenario.game.world_type(options=scenario.world.options)
    table.append("start", table.header.gm, scenario.world, list(differences(table.game, nobody, scenario.world)))
    for line in scenario.script:
        commands.send_scripted(Caller(table, table.header.gm), line)
    return table


def table_name(name: str) -> str:
    with at("", field="name"):
        return check_name(name)


def _names(folder: Path) -> list[str]:
    """Exactly as spelled: where the disk ignores case, two spellings must not open one table twice."""
    with disk():
        return [path.name for path in folder.iterdir()]


def _take(path: Path) -> tuple[sqlite3.Connection, str]:
    """The folder's lock, which the system lets go of however this process ends, and the GM's secret."""
    path.touch(mode=0o600)
    connection = sqlite3.connect(path, timeout=0.5, isolation_level=None)
    try:
        with disk(path.name):
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
            check_format(connection.execute("PRAGMA user_version").fetchone()[0])
            connection.execute("CREATE TABLE IF NOT EXISTS gm (secret TEXT NOT NULL)")
            if not (row := connection.execute("SELECT secret FROM gm").fetchone()):
                connection.execute("INSERT INTO gm VALUES (?)", row := (new_secret(),))
                connection.execute(f"PRAGMA user_version = {FORMAT}")
            connection.execute("COMMIT")
    except StorageError as error:
        connection.close()
        if error.cause == BUSY:
            fix = "use the link that it printed, stop it, or name another folder with --data"
            raise StorageError(f"another Scramline is already serving these tables: {fix}") from None
        if isinstance(error, DamagedError):
            error.cause = "the file is damaged: delete it, which loses no table and only changes the GM's link"
        raise
    return connection, row[0]
