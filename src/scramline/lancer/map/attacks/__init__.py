"""Attacking on a map: reach, sight, cover, areas, hiding and objects."""
