"""The HTML that people see. Every change that it makes goes through the JSON API, like a bot's."""

from scramline.web.pages import home, table
from scramline.web.pages.home import error_page

ROUTES = [*home.ROUTES, *table.ROUTES]

__all__ = ["ROUTES", "error_page"]
