"""The JSON API, which the page and bots share. docs/http.md describes it."""

from litestar import Router

from scramline.web.api import files, playing, reading, seating, tables

GROUPS = {"tables": tables, "reading": reading, "playing": playing, "seats": seating, "files": files}
ROUTES = [Router("/api/tables", route_handlers=module.ROUTES, tags=[tag]) for tag, module in GROUPS.items()]
