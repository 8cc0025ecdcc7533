"""What the computer's play needs in any game. Each game's own judgement is in its `tactics` folder."""
