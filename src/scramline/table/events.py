"""Events that belong to the table and not to a game's rules."""

from scramline.game import GM, Event, Sight


class TableEvent(Event, frozen=True):
    pass


class UnitAdded(TableEvent, frozen=True):
    says = veiled = "{unit} joins the table."


class UnitRemoved(TableEvent, frozen=True):
    says = veiled = "{unit} leaves the table."


class UnitRenamed(TableEvent, frozen=True):
    was: str
    says = veiled = "{was} is now called {unit}."


class UnitEdited(TableEvent, frozen=True):
    fields: tuple[str, ...]

    def words(self, sight: Sight) -> str:
        private = () if sight is GM else ("hidden", "concealed")
        shown = [name for name in self.fields if sight.shows(self.unit, name) and name not in private]
        return f"{self.unit} is edited: {', '.join(shown)}." if shown else ""


class NextFight(TableEvent, frozen=True):
    says = "On to the next fight. Those who stay keep their damage."
