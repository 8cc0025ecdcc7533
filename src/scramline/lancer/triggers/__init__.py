"""What the rules announce, and how gear, statuses and reactions answer it. See docs/gear.md."""
