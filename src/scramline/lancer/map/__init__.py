"""Lancer on a map: terrain, bodies, sight and cover, areas, movement and sitreps. See docs/map.md."""
