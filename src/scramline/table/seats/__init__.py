"""Who sits at a table, and what each seat may see and do."""
