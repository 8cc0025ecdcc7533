"""Pilots, NPCs and encounters as COMP/CON saves them, in v2 and v3."""
