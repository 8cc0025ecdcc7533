"""Frames and gear of GMS, from the supplements."""
