"""Listening, and stopping cleanly."""

import errno
import gc
import signal
import socket
from collections.abc import Callable

import uvicorn

from scramline.errors import InputError
from scramline.web.app import create_app
from scramline.web.odds.processes import stop_analysts
from scramline.web.site import Site

USUAL_PORTS = range(8420, 8440)  # the same from week to week, so that bookmarks and phones find it again
STOP_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


def listen(port: int | None, lan: bool) -> socket.socket:
    """With no port named, the first of the usual ones that is free."""
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", candidate))
        except OSError as error:
            cause = "is in use by another program" if error.errno == errno.EADDRINUSE else "is not open to this user"
    raise InputError(f"port {candidate} {cause}: name another with --port")


class Server(uvicorn.Server):
    def __init__(self, site: Site, on_ready: Callable[[], None]) -> None:
        self.guard = create_app(site)
        config = uvicorn.Config(
            self.guard,
            log_level="error",
            access_log=False,  # URLs hold secrets
            proxy_headers=False,
            ws="websockets-sansio",
            ws_max_size=1024,  # a page sends nothing on its socket
            ws_per_message_deflate=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self.site, self.on_ready = site, on_ready

    def serve_until_stopped(self, listening: socket.socket) -> None:
        # Accepted sockets inherit this. Without it an answer can sit for 40 ms behind its own headers.
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # uvicorn knows nothing of SIGHUP, and once it has stopped it raises each signal again, to this handler.
        for number in STOP_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, self.handle_exit)
        self.run([listening])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()  # or each full collection walks the whole web stack, and holds up every seat
        gc.set_threshold(20_000)  # most of what a command makes is freed by then, and is never walked
        self.on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        stop_analysts(self.guard.app)
        self.site.library.send_watchers_away()
        await super().shutdown(sockets)
