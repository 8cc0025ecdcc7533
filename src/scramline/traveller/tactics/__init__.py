"""How the computer plays a Traveller unit. docs/tactics.md explains it."""
