"""HORUS gear of the supplements."""
