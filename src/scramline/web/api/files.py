"""A table or a fight as a file to keep."""

import re
from collections.abc import Callable
from contextlib import closing
from urllib.parse import quote

from anyio import Lock, to_thread
from litestar import Response, get, post
from litestar.params import FromQuery

from scramline import limits
from scramline.table import Caller, Library, Listed, Table
from scramline.table.export import account, archive, replay
from scramline.table.library import listed, snapshot
from scramline.table.store.database import Snapshot
from scramline.web.access import CallerOf, GmLibrary
from scramline.web.api.common import TABLE
from scramline.web.site import AnyRequest, request_key

_one_at_a_time = Lock()  # or a burst of requests would each hold a copy of the log
_one_new_table = Lock()  # so that a request that is sent again finds the table that it made


@get(f"{TABLE}/export")
async def export_table(caller: CallerOf) -> Response[bytes]:
    """The whole table as one file: its state, log and players, and none of its secrets."""
    caller.need_gm("export the table")
    data = await _aside(caller, lambda reader: archive.export(reader.table))
    return download(caller, data, "scramline.json", "application/json")


@post("/import", request_max_body_size=limits.EXPORT_BYTES)
async def import_table(request: AnyRequest, library: GmLibrary) -> Listed:
    """Make a new table from an export, sent as the request's body."""
    return await adopt(library, await to_thread.run_sync(archive.restore, await request.body()), request)


@get(f"{TABLE}/scenario", media_type="application/toml")
async def export_scenario(caller: CallerOf, fight: FromQuery[int | None] = None) -> Response[bytes]:
    """A fight, counted from 1 and by default the last, as a scenario that `scramline run` replays."""
    caller.need_gm("export a scenario")
    text = await _aside(caller, lambda reader: replay.scenario_text(reader.table, fight).encode())
    return download(caller, text, "toml", "application/toml")


@get(f"{TABLE}/account", media_type="text/markdown")
async def export_account(caller: CallerOf, fight: FromQuery[int | None] = None) -> Response[bytes]:
    """A fight, counted from 1 and by default the last, as Markdown. It holds only what this seat may see."""
    text = await _aside(caller, lambda reader: account.markdown(reader, fight).encode())
    return download(caller, text, "md", "text/markdown")


async def adopt(library: Library, table: Table, request: AnyRequest) -> Listed:
    """Save a table that was made in memory."""
    with closing(table.store):
        return await save_new(library, snapshot(table), request)


async def save_new(library: Library, new: Snapshot, request: AnyRequest) -> Listed:
    async with _one_new_table:
        return listed(library.open_saved(await to_thread.run_sync(library.save, new, request_key(request))))


async def _aside(caller: Caller, write: Callable[[Caller], bytes]) -> bytes:
    """Going through a log takes long, so a thread does it while the tables go on."""
    async with _one_at_a_time:
        store = snapshot(caller.table)
        return await to_thread.run_sync(lambda: write(Caller(Table("", store), caller.seat)))


def download(caller: Caller, content: bytes, suffix: str, media_type: str) -> Response[bytes]:
    stem = "-".join(re.findall(r"\w+", caller.table.name)) or "table"
    disposition = f"attachment; filename*=UTF-8''{quote(stem)}.{suffix}"
    return Response(content, media_type=media_type, headers={"content-disposition": disposition})


ROUTES = [export_table, import_table, export_scenario, export_account]
