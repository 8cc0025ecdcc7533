"""Pilot gear."""
