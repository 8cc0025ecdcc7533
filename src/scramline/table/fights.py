"""A table's log, divided into its fights."""

from scramline.table.errors import MissingError
from scramline.table.table import Table


def fight_entries(table: Table, number: int | None = None) -> list[int]:
    """The revisions that stand in one fight, counted from 1; by default, the last. The first is where it starts."""
    fights: list[list[int]] = []
    for revision, kind in table.store.kinds():
        if revision in table.history.standing:
            if kind in ("start", "fight"):
                fights.append([])
            fights[-1].append(revision)
    if number is not None and not 1 <= number <= len(fights):
        raise MissingError(f"there is no fight {number}: this table has had {len(fights)}", field="fight")
    return fights[-1 if number is None else number - 1]
