"""What a Traveller game is made of: weapon rows, sheets, state and fields. Nothing here plays a rule."""
