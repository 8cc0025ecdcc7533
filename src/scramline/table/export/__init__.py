"""A table or one of its fights, as a file to keep."""
