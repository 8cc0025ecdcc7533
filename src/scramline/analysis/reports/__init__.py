"""Answers as numbers, words, charts and spreadsheets. Nothing here runs a rule."""
