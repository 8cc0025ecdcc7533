"""The stored format's number, and how what an earlier format stored becomes what this one reads.

A table's store, its export and `Fight.dumps` share the number and the steps. A step works on plain JSON and imports
no rule, as it must do the same in every later release. docs/storage.md says when one is needed.
"""

from typing import Any, ClassVar

from scramline.errors import StorageError

Record = dict[str, Any]


class Step:
    """From one format to the next. Each method changes in place one record of a table or fight of this `game`."""

    def __init__(self, game: str) -> None:
        self.game = game

    def world(self, world: Record) -> None:
        """Its own parts, without its units."""

    def section(self, name: str, section: Record) -> None:
        """A part that a table stores apart, such as `map`. A `Fight` has it among the world's own."""

    def unit(self, unit: Record) -> None:
        """Its parts, with its `sheet` among them."""

    def event(self, event: Record) -> None:
        """Of an entry, or of a command that waits. Its tag is under `event`."""

    def entry(self, entry: Record) -> None:
        """Without its state and its events."""

    def waiting(self, waiting: Record) -> None:
        """A command that waits, without its events."""

    def seat(self, seat: Record) -> None:
        """A player's. In an export it has no secret."""


class ToFormat2(Step):
    """A Lancer item's state moves out of the unit's statuses. All else is new fields with defaults, and new entries."""

    ITEM_IDS: ClassVar[dict[str, str]] = {
        "stasis shielding": "cb_stasis_shielding",
        "deep well": "ms_deep_well_heat_sink",
        "auto-cooler": "ms_auto_cooler",
        "agni protocol": "ms_agni_class_nhp",
        "heat bleed spent": "t_nuclear_cavalier",
        "hemorrhage spent": "t_nuclear_cavalier",
    }

    def world(self, world: Record) -> None:
        if self.game == "lancer":
            world.get("actions", {}).pop("braced", None)  # the status says as much

    def unit(self, unit: Record) -> None:
        if self.game != "lancer":
            return
        held, gear = unit.pop("effects", []), unit["sheet"].get("gear", [])
        unit["statuses"] = [status for status in held if status["name"] not in self.ITEM_IDS]
        states = [
            {"item": item["name"]} | {key: value for key, value in status.items() if key != "source"}
            for status in held
            for item in gear
            if status["name"] in self.ITEM_IDS and item.get("id") == self.ITEM_IDS[status["name"]]
        ]
        unit["gear_state"] = sorted(states, key=lambda state: (state["item"], state["name"]))


STEPS: list[type[Step]] = [ToFormat2]
FORMAT = 1 + len(STEPS)


def check_format(found: int, newest: int = FORMAT) -> None:
    if found > newest:
        raise StorageError(
            f"it was saved by a newer Scramline (format {found}; this one reads {newest}), and is left as it is: "
            "upgrade Scramline to open it"
        )


class Migration:
    """All the steps from one format to today's."""

    def __init__(self, game: str, found: int) -> None:
        self.steps = [step(game) for step in STEPS[max(found, 1) - 1 :]]

    def world(self, world: Record) -> Record:
        """With its units, if it has them."""
        units = {"units": list(map(self.unit, world.pop("units")))} if "units" in world else {}
        for step in self.steps:
            step.world(world)
        return world | units

    def section(self, name: str, section: Record) -> Record:
        for step in self.steps:
            step.section(name, section)
        return section

    def unit(self, unit: Record) -> Record:
        for step in self.steps:
            step.unit(unit)
        return unit

    def entry(self, entry: Record) -> Record:
        """Its state is left alone, as that only names pieces."""
        kept = {"state": entry.pop("state"), "events": self._events(entry.pop("events"))}
        for step in self.steps:
            step.entry(entry)
        return entry | kept | {"format": FORMAT}

    def waiting(self, waiting: Record) -> Record:
        events = self._events(waiting.pop("events"))
        for step in self.steps:
            step.waiting(waiting)
        return waiting | {"events": events}

    def seat(self, seat: Record) -> Record:
        for step in self.steps:
            step.seat(seat)
        return seat

    def _events(self, events: list[Record]) -> list[Record]:
        for step in self.steps:
            for event in events:
                step.event(event)
        return events
