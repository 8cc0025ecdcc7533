"""Frames and gear of IPS-N."""
