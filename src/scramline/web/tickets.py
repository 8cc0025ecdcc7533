"""One-use stand-ins for the GM's secret, which let a browser open a page with no secret in its address."""

from time import monotonic

from scramline.table.store.records import new_secret

VALID_SECONDS = 30


class Tickets:
    def __init__(self) -> None:
        self._expiry: dict[str, float] = {}

    def issue(self) -> str:
        now, ticket = monotonic(), new_secret()
        self._expiry = {other: expiry for other, expiry in self._expiry.items() if expiry > now}
        self._expiry[ticket] = now + VALID_SECONDS
        return ticket

    def redeem(self, ticket: str) -> bool:
        return ticket in self._expiry and self._expiry.pop(ticket) > monotonic()
