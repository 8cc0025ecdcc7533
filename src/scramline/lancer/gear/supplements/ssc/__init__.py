"""SSC's frames and gear from the supplements."""
