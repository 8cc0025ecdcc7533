"""Every change to a fight: commands, answers, amendments, undo and the GM's edits."""
