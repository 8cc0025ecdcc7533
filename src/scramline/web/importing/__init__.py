"""Bringing COMP/CON's files to a table, from the page and over HTTP."""

from scramline.web.importing import api, panel

ROUTES = [*api.ROUTES, *panel.ROUTES]
