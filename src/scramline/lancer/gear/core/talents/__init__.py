"""Talents, with a rule for each rank."""
