"""Attacks, and what they need."""
