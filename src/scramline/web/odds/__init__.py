"""Risks, the best move and the Odds page. All are worked out in other processes, so the table never waits."""

from scramline.web.odds.api import API_ROUTES
from scramline.web.odds.best_move import BEST_MOVE_ROUTES
from scramline.web.odds.fair import FAIR_ROUTES
from scramline.web.odds.page import PAGE_ROUTES
from scramline.web.odds.processes import analysts

ROUTES = [*API_ROUTES, *BEST_MOVE_ROUTES, *FAIR_ROUTES, *PAGE_ROUTES]
LIFESPAN = [analysts]
