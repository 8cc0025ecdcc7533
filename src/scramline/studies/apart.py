"""Moved to worker.py."""

from scramline.studies.worker import risk_lines

__all__ = ["risk_lines"]
