"""Frames and gear of GMS."""
