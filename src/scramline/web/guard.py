"""Refuses requests that another site makes a browser send, and tells browsers to load nothing from elsewhere."""

import re
from urllib.parse import urlsplit

import msgspec
from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.enums import ScopeType
from litestar.status_codes import WS_1008_POLICY_VIOLATION
from litestar.types import ASGIApp, Message, Receive, Scope, Send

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


def guarded(app: ASGIApp, site: Site) -> ASGIApp:
    """It wraps the whole app, so that no route and no error page is outside it."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                _mark(MutableScopeHeaders.from_message(message), scope)
            await send(message)

        is_request = scope["type"] in (ScopeType.HTTP, ScopeType.WEBSOCKET)
        if not is_request or not (cause := _objection(scope, site)):
            await app(scope, receive, send_marked)
        elif scope["type"] == ScopeType.WEBSOCKET:
            await send({"type": "websocket.close", "code": WS_1008_POLICY_VIOLATION, "reason": ""})
        else:
            kind = [(b"content-type", b"application/json")]
            await send_marked({"type": "http.response.start", "status": 403, "headers": kind})
            body = msgspec.json.encode(Problem(403, "forbidden", cause))
            await send_marked({"type": "http.response.body", "body": body, "more_body": False})

    return guard


def _mark(headers: MutableScopeHeaders, scope: Scope) -> None:
    headers.update(HEADERS)
    # A proxy must keep no seat's page for another, and an upgrade must not meet old scripts.
    headers["cache-control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store, no-transform"
    # Version 0.1.0 left secrets in cookies, which a browser would go on sending to every port of this host.
    for name in SECRET_COOKIE.findall(Headers(scope["headers"]).get("cookie", "")):
        headers.add("set-cookie", f"{name}=; Max-Age=0; Path=/")


def _objection(scope: Scope, site: Site) -> str:
    headers = Headers(scope["headers"])
    host = headers.get("host", "").lower()
    if not _is_ours(_hostname(f"//{host}"), site):
        return FOREIGN_HOST
    if "origin" in headers and headers["origin"].lower() not in filter(None, (f"http://{host}", site.public_url)):
        return FOREIGN_ORIGIN
    following_a_link = scope.get("method") == "GET" and headers.get("sec-fetch-mode") == "navigate"
    if headers.get("sec-fetch-site") in ("cross-site", "same-site") and not following_a_link:
        return FOREIGN_ORIGIN
    return ""


def _is_ours(name: str | None, site: Site) -> bool:
    if name in LOOPBACK or (name and name == _hostname(site.public_url)):
        return True
    return site.lan and name in lan_addresses()


def _hostname(url: str) -> str | None:
    try:
        parts = urlsplit(url)
        return None if "@" in parts.netloc or parts.path else parts.hostname
    except ValueError:
        return None
