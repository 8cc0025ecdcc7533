"""The core book."""
