"""Pilot gear of the supplements."""
