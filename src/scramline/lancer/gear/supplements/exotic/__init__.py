"""Exotic gear, which no licence gives."""
