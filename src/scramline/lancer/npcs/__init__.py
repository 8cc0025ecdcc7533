"""Ready-made NPCs of the project's own design. See docs/npcs.md."""
