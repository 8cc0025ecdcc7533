"""Frames and gear of SSC."""
