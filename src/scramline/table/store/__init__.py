"""What a table stores, and the SQLite file that holds it. docs/storage.md has the format."""
