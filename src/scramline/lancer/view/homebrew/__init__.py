"""The form in which a GM writes an effect."""
