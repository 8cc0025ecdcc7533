"""Frames and gear of HORUS."""
