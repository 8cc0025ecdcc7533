"""How the computer plays a Lancer unit. docs/tactics.md explains it."""
