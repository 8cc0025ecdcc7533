"""What the page needs of Lancer."""

from scramline.lancer.view.cards import View as build
from scramline.lancer.view.forms import BY_COST, LABELS, LEADING_FIELDS, MENU, STATUS_TITLES, lists

__all__ = ["BY_COST", "LABELS", "LEADING_FIELDS", "MENU", "STATUS_TITLES", "build", "lists"]
