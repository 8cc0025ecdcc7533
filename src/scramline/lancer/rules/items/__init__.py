"""What items remember, use and put on the field."""
