"""Frames, gear and NPC features in COMP/CON's data, read as the parts of a build."""
