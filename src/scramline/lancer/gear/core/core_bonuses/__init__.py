"""Core bonuses."""
