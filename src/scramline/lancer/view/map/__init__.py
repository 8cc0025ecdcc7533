"""The map as one seat sees it: its tokens, and what a move or an attack would come to."""
