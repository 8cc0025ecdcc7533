"""Moved to questions/sampling.py."""
