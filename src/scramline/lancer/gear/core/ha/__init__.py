"""Frames and gear of Harrison Armory."""
