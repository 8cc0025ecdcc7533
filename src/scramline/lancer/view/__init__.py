"""What the page needs of Lancer."""

from scramline.game.presentation import Presentation
from scramline.lancer.view.cards import View as build
from scramline.lancer.view.forms import BY_COST, LABELS, LEADING_FIELDS, MENU, STATUS_TITLES, lists

PRESENTATION = Presentation(view=build, labels=LABELS, leading=LEADING_FIELDS, menu=MENU, lists=lists)

__all__ = ["BY_COST", "LABELS", "LEADING_FIELDS", "MENU", "PRESENTATION", "STATUS_TITLES", "build", "lists"]
