"""The commands that attack."""
