"""The rules of a build: how a frame, a pilot's skills and gear add up to a sheet, and whether they are legal."""
