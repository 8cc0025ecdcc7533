"""The one Jinja environment. It escapes everything, so that a user's text stays text."""

import re
from collections.abc import Hashable
from functools import lru_cache

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from scramline.game.live import notation


def render(template: str, /, **context: object) -> Markup:
    return Markup(ENVIRONMENT.get_template(template).render(context))


@lru_cache(maxsize=2048)
def cached(template: str, /, **context: Hashable) -> Markup:
    """A template that depends on nothing but these values. Most of a table is as it was before the last command."""
    return render(template, **context)


def exists(template: str) -> bool:
    return template in TEMPLATES


def icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="/static/icons.svg#{}"/></svg>').format(name)


def sentence(text: str) -> str:
    """Errors and refusals are worded to follow a colon; on the page they stand alone."""
    return text and text[0].upper() + text[1:] + ("" if text[-1] in ".?!" else ".")


def plain(help: str) -> str:
    """Help is written for the reference too, where the names of fields are in backticks."""
    return re.sub(r"`([^`]*)`", lambda found: f"“{found[1].replace('_', ' ')}”", help)


def slug(text: object) -> str:
    return re.sub(r"\W+", "-", str(text)).lower()


ENVIRONMENT = Environment(
    loader=PackageLoader("scramline.web"), autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
)
ENVIRONMENT.filters |= {"sentence": sentence, "plain": plain, "slug": slug, "notation": notation}
ENVIRONMENT.globals |= {"icon": icon, "cached": cached, "tuple": tuple}
ENVIRONMENT.globals |= {name: ENVIRONMENT.get_template(f"{name}.html").module for name in ("ui", "forms")}
TEMPLATES = frozenset(ENVIRONMENT.list_templates())
