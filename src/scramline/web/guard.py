"""Refuses requests that another site makes a browser send, and tells browsers to load nothing from elsewhere."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

import msgspec
from litestar import Litestar
from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.enums import ScopeType
from litestar.status_codes import WS_1008_POLICY_VIOLATION
from litestar.types import Message, Receive, Scope, Send

from scramline.web.problems import Problem
from scramline.web.site import Site, lan_addresses

LOOPBACK = ("127.0.0.1", "localhost", "::1")
POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'"
HEADERS = {
    "content-security-policy": f"{POLICY}; form-action 'self'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # links hold secrets
}
SECRET_COOKIE = re.compile(r"(?:^|; )(scramline-[\w-]+)=", re.ASCII)
FOREIGN_HOST = "this server does not answer to that name: to serve behind a tunnel or a proxy, give --public-url"
FOREIGN_ORIGIN = "a page of another site may not use this server: open the table's own link"


@dataclass
class Guard:
    """It wraps the whole app, so that no route and no error page is outside it."""

    app: Litestar
    site: Site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _add_headers(MutableScopeHeaders.from_message(message), scope)
            await send(message)

        is_request = scope["type"] in (ScopeType.HTTP, ScopeType.WEBSOCKET)
        refusal = _refusal(scope, self.site) if is_request else ""
        if not refusal:
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == ScopeType.WEBSOCKET:
            await send({"type": "websocket.close", "code": WS_1008_POLICY_VIOLATION, "reason": ""})
        else:
            content_type = (b"content-type", b"application/json")
            await send_with_headers({"type": "http.response.start", "status": 403, "headers": [content_type]})
            body = msgspec.json.encode(Problem(403, "forbidden", refusal))
            await send({"type": "http.response.body", "body": body, "more_body": False})


def _add_headers(headers: MutableScopeHeaders, scope: Scope) -> None:
    headers.update(HEADERS)
    # A proxy must keep no seat's page for another, and an upgrade must not meet old scripts.
    if not headers.get("cache-control", "").startswith("private"):
        headers["cache-control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store, no-transform"
    # Version 0.1.0 left secrets in cookies, which a browser would go on sending to every port of this host.
    for name in SECRET_COOKIE.findall(Headers(scope["headers"]).get("cookie", "")):
        headers.add("set-cookie", f"{name}=; Max-Age=0; Path=/")


def _refusal(scope: Scope, site: Site) -> str:
    """Why a request may not be answered, or nothing if it may."""
    headers = Headers(scope["headers"])
    host = headers.get("host", "").lower()
    if not _is_our_host(_hostname(f"//{host}"), site):
        return FOREIGN_HOST
    own_origin = f"http://{host}"
    if headers.get("origin", own_origin).lower() not in (own_origin, site.public_url or own_origin):
        return FOREIGN_ORIGIN
    following_a_link = scope.get("method") == "GET" and headers.get("sec-fetch-mode") == "navigate"
    if headers.get("sec-fetch-site") in ("cross-site", "same-site") and not following_a_link:
        return FOREIGN_ORIGIN
    return ""


def _is_our_host(name: str | None, site: Site) -> bool:
    if name in LOOPBACK or (name and name == _hostname(site.public_url)):
        return True
    return site.lan and name in lan_addresses()


def _hostname(url: str) -> str | None:
    try:
        parts = urlsplit(url)
        return None if "@" in parts.netloc or parts.path else parts.hostname
    except ValueError:
        return None
