"""The commands that use gear, or write it."""
