"""What a fight is made of: sheets, state, statuses, dice, and the values that pass between units."""
