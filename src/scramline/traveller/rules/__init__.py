"""The rules, one concept a file, each with its events, its steps and its commands."""
