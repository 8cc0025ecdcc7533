"""Is this fight fair? The answer is a stream of JSON lines, each sharper than the last."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from functools import partial
from typing import Any

import msgspec
from litestar import post
from litestar.params import FromPath, JSONBody
from litestar.response import Stream

from scramline import studies
from scramline.analysis.fairness import Fairness, Question, wording
from scramline.errors import ScramlineError
from scramline.scenario.games import game_named
from scramline.table import Caller
from scramline.web.access import CallerOf, GmLibrary
from scramline.web.api.common import TABLE
from scramline.web.odds.api import setting_of
from scramline.web.odds.loss_map import loss_map
from scramline.web.odds.processes import analysts_of
from scramline.web.site import AnyRequest
from scramline.web.templating import render

LINES = "application/x-ndjson"
Show = Callable[[Fairness], dict[str, Any]]


@post(f"/api/tables{TABLE}/fair", status_code=200, media_type=LINES)
async def table_fair(request: AnyRequest, caller: CallerOf, data: JSONBody[Question]) -> Stream:
    """Whether the fight is fair, as a line of JSON every second or two. Closing the request cancels it."""
    inputs = {name: value for name, value in msgspec.structs.asdict(data).items() if value is not None}
    return await _streamed(request, caller, setting_of(caller), inputs, Fairness.data)


@post("/api/tables/{table_id:str}/fair/html", status_code=200, include_in_schema=False)
async def table_fair_page(request: AnyRequest, caller: CallerOf, data: JSONBody[studies.Request]) -> Stream:
    return await _streamed(request, caller, setting_of(caller), data.inputs, partial(_drawn, caller))


@post("/api/odds/{game:str}/fair/html", status_code=200, include_in_schema=False)
async def stock_fair_page(
    request: AnyRequest, library: GmLibrary, game: FromPath[str], data: JSONBody[studies.Request]
) -> Stream:
    return await _streamed(request, None, studies.setting_for(game_named(game)), data.inputs, partial(_drawn, None))


async def _streamed(
    request: AnyRequest, caller: Caller | None, setting: studies.Setting, inputs: dict[str, Any], show: Show
) -> Stream:
    asker = (caller.table.id, caller.seat.id) if caller else None
    stages = analysts_of(request).in_stages(request, asker, studies.fairness, setting, inputs)
    first = await anext(stages)  # so that a bad question gets the status of an error

    async def line(found: Fairness) -> bytes:
        return msgspec.json.encode(await asyncio.to_thread(show, found)) + b"\n"

    async def lines() -> AsyncIterator[bytes]:
        async with aclosing(stages):
            yield await line(first)
            try:
                async for found in stages:
                    yield await line(found)
            except ScramlineError as error:
                yield msgspec.json.encode({"error": str(error)}) + b"\n"

    return Stream(lines(), media_type=LINES, headers={"x-accel-buffering": "no"})


def _drawn(caller: Caller | None, found: Fairness) -> dict[str, Any]:
    calls = _calls(caller, found) if caller else []
    return {"html": str(render("odds/fair.html", found=found, wording=wording, picture=loss_map(found), calls=calls))}


def _calls(caller: Caller, found: Fairness) -> list[tuple[str, str, dict[str, str] | None]]:
    """The requests that put the force on the table: for each a method, a path and a body."""
    if not found.force:
        return []
    leaving = (unit for unit in caller.table.world.units if unit.name in found.force.without)
    return [
        *(("DELETE", f"units/{unit.id}", None) for unit in leaving),
        *(("POST", "commands", {"line": line}) for line in found.force.lines),
    ]


FAIR_ROUTES = [table_fair, table_fair_page, stock_fair_page]
