"""The risks on buttons, and the Odds page. Both are worked out in other processes, so the table never waits."""

from scramline.web.odds.api import API_ROUTES
from scramline.web.odds.page import PAGE_ROUTES
from scramline.web.odds.processes import analysts

ROUTES = [*API_ROUTES, *PAGE_ROUTES]
LIFESPAN = [analysts]
