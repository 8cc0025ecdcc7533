"""Turns a question about a scenario into stages for the engine, and what they note into a report."""
