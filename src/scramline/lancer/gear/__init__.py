"""Gear that bends the rules. Importing a module here plugs its items into the hooks."""

from scramline.lancer.gear import core_bonuses, frames, manticore, mods, systems, talents, traits, weapons

__all__ = ["core_bonuses", "frames", "manticore", "mods", "systems", "talents", "traits", "weapons"]
