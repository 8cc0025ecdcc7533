"""The computer at the table: suggestions for the GM, and sides that it plays by itself. See docs/computer.md."""
