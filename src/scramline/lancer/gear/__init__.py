"""Gear that bends the rules. Importing a module here plugs its items into the hooks."""
