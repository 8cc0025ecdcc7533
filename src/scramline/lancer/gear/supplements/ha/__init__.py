"""Frames and gear of Harrison Armory, from the supplements."""
