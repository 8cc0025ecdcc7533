"""Spawned, low-priority processes that hold no database handle."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from multiprocessing import get_context
from typing import Any, TypeVar

from litestar import Litestar

from scramline import limits
from scramline.errors import ScramlineError
from scramline.studies.worker import serve
from scramline.web.pacing import TooFastError
from scramline.web.site import AnyRequest

T = TypeVar("T")


class Worker:
    """One process. Unlike a pool's, it can be stopped in the middle of its work."""

    def __init__(self) -> None:
        context = get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=serve, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()

    async def do(self, work: Callable[..., T], *args: Any) -> T:
        try:
            result = await asyncio.to_thread(self._exchange, work, args)
        except BaseException:
            self.process.kill()
            raise
        if isinstance(result, ScramlineError):
            raise result
        return result  # type: ignore[no-any-return]

    def _exchange(self, work: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        self.pipe.send((work, args))
        return self.pipe.recv()


class Analysts:
    """One process stays for the risks on buttons, and each long question has one of its own."""

    def __init__(self) -> None:
        self.for_risks: Worker | None = None
        self.turn = asyncio.Lock()
        self.busy: Counter[Hashable] = Counter()
        self.workers: list[Worker] = []

    async def quickly(self, work: Callable[..., T], *args: Any) -> T:
        async with self.turn:
            if not self.for_risks or not self.for_risks.process.is_alive():
                self.for_risks = Worker()
            return await self.for_risks.do(work, *args)

    async def at_length(self, request: AnyRequest, asker: Hashable, work: Callable[..., T], *args: Any) -> T:
        """Closing the request cancels the work."""
        if self.busy.total() >= limits.ODDS_AT_ONCE or self.busy[asker] >= limits.ODDS_AT_ONCE // 2:
            raise TooFastError("other odds are being worked out: wait for them, or cancel one")
        self.busy[asker] += 1
        self.workers.append(worker := Worker())
        working, gone = asyncio.create_task(worker.do(work, *args)), asyncio.create_task(_disconnected(request))
        try:
            await asyncio.wait((working, gone), return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise ScramlineError("cancelled")
            return working.result()
        finally:
            working.cancel()
            gone.cancel()
            worker.process.kill()
            self.workers.remove(worker)
            self.busy[asker] -= 1


async def _disconnected(request: AnyRequest) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


@asynccontextmanager
async def analysts(app: Litestar) -> AsyncIterator[None]:
    app.state.analysts = team = Analysts()
    try:
        yield
    finally:
        for worker in filter(None, [team.for_risks, *team.workers]):
            worker.process.kill()


def analysts_of(request: AnyRequest) -> Analysts:
    team: Analysts = request.app.state.analysts
    return team
