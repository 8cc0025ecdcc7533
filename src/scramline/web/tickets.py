"""One-use stand-ins for the GM's secret, which let a browser open a page with no secret in its address."""

from time import monotonic
from typing import NamedTuple

from scramline.table.records import new_secret

VALID_SECONDS = 30


class Ticket(NamedTuple):
    path: str
    expires: float


class Tickets:
    def __init__(self) -> None:
        self._unused: dict[str, Ticket] = {}

    def issue(self, path: str) -> str:
        now, code = monotonic(), new_secret()
        self._unused = {other: ticket for other, ticket in self._unused.items() if ticket.expires > now}
        self._unused[code] = Ticket(path, now + VALID_SECONDS)
        return code

    def redeem(self, code: str, path: str) -> bool:
        ticket = self._unused.pop(code, None)
        return ticket is not None and ticket.path == path and ticket.expires > monotonic()
