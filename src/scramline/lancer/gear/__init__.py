"""The rules of items, and of the reactions that need none. Importing a module here registers its rules."""

from functools import cache
from importlib import import_module
from pkgutil import walk_packages

from scramline.lancer.gear import general, reactions
from scramline.lancer.triggers.rules import LOADERS

__all__ = ["general", "reactions"]


@cache
def _load_official() -> None:
    """Every module below this one, when a fight first has an item with an id or with effects."""
    for module in walk_packages(__path__, f"{__name__}."):
        import_module(module.name)


LOADERS.append(_load_official)
