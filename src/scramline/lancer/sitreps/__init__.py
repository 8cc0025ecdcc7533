"""Sitreps: fights that are won by a goal, within a number of rounds. See docs/sitreps.md."""
