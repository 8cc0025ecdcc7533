"""The official supplements."""
