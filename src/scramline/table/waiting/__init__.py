"""Commands that wait for dice or a choice: the moment that they hold, their dice, and how they are shown."""
