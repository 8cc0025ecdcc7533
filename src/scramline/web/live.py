"""Keeping a screen in step: an event stream, or long polls where a proxy holds streams back.

A screen is made of named parts. `render` makes them all for a seat, and a stream sends those that changed.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
from litestar.response import Stream
from msgspec import Struct

from scramline.table import Caller
from scramline.table.errors import StrangerError
from scramline.web.pacing import Streams

Render = Callable[[Caller], Mapping[str, Any]]
PING_SECONDS = 10
POLL_SECONDS = 20
_streams = Streams()


class Update(Struct):
    """`version` rises with any change, and `revision` with each entry of the log. A part that is null has gone."""

    version: int
    revision: int
    parts: Mapping[str, Any]


def stream(caller: Caller, render: Render) -> Stream:
    _streams.admit(caller)
    return Stream(_events(caller, render), media_type="text/event-stream", headers={"x-accel-buffering": "no"})


async def poll(caller: Caller, render: Render, since: int | str = "") -> Update:
    """All the parts: at once if the table has changed since that version, else when it does or after a while."""
    _streams.admit(caller)
    table = caller.table
    if str(since) == str(table.version) and not table.closing:
        with _watching(caller) as changed:
            await _wait(changed, POLL_SECONDS)
    if not (now := _still_seated(caller)):
        raise StrangerError("this seat is no longer at the table: ask the GM for the link")
    return Update(table.version, table.revision, render(now))


async def _events(caller: Caller, render: Render) -> AsyncIterator[bytes]:
    table = caller.table
    sent: Mapping[str, Any] = {}
    version = None
    with _watching(caller) as changed:
        while not table.closing:
            if not (now := _still_seated(caller)):
                yield _event("gone", {})
                return
            changed.clear()
            parts = render(now)
            fresh = {name: parts.get(name) for name in {**parts, **sent} if parts.get(name) != sent.get(name)}
            if fresh or version != table.version:
                sent, version = parts, table.version
                yield _event("update", Update(version, table.revision, fresh))
            else:
                yield _event("ping", {})
            await _wait(changed, PING_SECONDS)


def _event(name: str, data: object) -> bytes:
    return b"event: %s\nretry: 1000\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data))


def _still_seated(caller: Caller) -> Caller | None:
    table, seat = caller.table, caller.table.seat(caller.seat.id)
    if table.header.deleted or not seat or seat.secret != caller.seat.secret:
        return None
    table.hear_from(seat)
    return caller.again()


@contextmanager
def _watching(caller: Caller) -> Iterator[asyncio.Event]:
    changed = asyncio.Event()
    caller.table.watchers.add(changed.set)
    try:
        with _streams.counted(caller):
            yield changed
    finally:
        caller.table.watchers.discard(changed.set)


async def _wait(changed: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await changed.wait()
