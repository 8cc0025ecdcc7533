"""The rules of items, and of the two reactions that need none. Importing a module here registers its rules."""

from scramline.lancer.gear import core_bonuses, frames, manticore, mods, reactions, systems, talents, traits, weapons

__all__ = ["core_bonuses", "frames", "manticore", "mods", "reactions", "systems", "talents", "traits", "weapons"]
