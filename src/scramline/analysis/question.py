"""Moved to questions/query.py."""

from scramline.analysis.questions.query import pose

__all__ = ["pose"]
