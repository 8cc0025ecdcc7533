"""The JSON API, which the page and bots share. docs/http.md describes it."""

from litestar import Router

from scramline.web.api import files, npcs, playing, reading, seating, tables

ROUTES = [
    Router(
        "/api/tables", route_handlers=[*tables.ROUTES, *reading.ROUTES, *playing.ROUTES, *seating.ROUTES, *files.ROUTES]
    ),
    Router("/api/npcs", route_handlers=[npcs.list_npcs]),
]
