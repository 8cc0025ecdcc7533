"""Events that belong to the table and not to a game's rules."""

from typing import Literal

from scramline.game import GM, Event, Sight
from scramline.game.words import label

Fate = Literal["taken back", "not needed", "cancelled"]


class TableEvent(Event, frozen=True, tag="TableEvent"):
    pass


class UnitAdded(TableEvent, frozen=True, tag="UnitAdded"):
    says = veiled = "{unit} joins the table."


class UnitRemoved(TableEvent, frozen=True, tag="UnitRemoved"):
    says = veiled = "{unit} leaves the table."


class UnitRenamed(TableEvent, frozen=True, tag="UnitRenamed"):
    was: str
    says = veiled = "{was} is now called {unit}."


class UnitEdited(TableEvent, frozen=True, tag="UnitEdited"):
    fields: tuple[str, ...]
    values: tuple[str, ...] = ()  # for each field, in words: "7 (was 10)"

    def words(self, sight: Sight) -> str:
        private = () if sight is GM else ("hidden", "concealed")
        values = dict(zip(self.fields, self.values, strict=False))
        shown = [name for name in self.fields if sight.shows(self.unit, name) and name not in private]
        changes = [f"{label(name)} {values.get(name, '')}".strip() for name in shown]
        return f"{self.unit} is edited: {('; ' if values else ', ').join(changes)}." if shown else ""


class UnitRevealed(TableEvent, frozen=True, tag="UnitRevealed"):
    says = veiled = "{unit} is revealed."


class NextFight(TableEvent, frozen=True, tag="NextFight"):
    says = "On to the next fight. Those who stay keep their damage."


class Cancelled(TableEvent, frozen=True, tag="Cancelled"):
    command: str
    line: str
    tone = "bad"

    def told(self, sight: Sight = GM) -> str:
        if sight is GM:
            return f"“{self.line}” is cancelled."
        whose = f"{self.unit}'s " if self.unit else ""
        return "" if self.unit in sight.unknown else f"{whose}{self.command} is cancelled."


class DiceSetAside(TableEvent, frozen=True, tag="DiceSetAside"):
    roll: str
    faces: str
    fate: Fate
    other: str = ""
    real: bool = False

    def words(self, sight: Sight) -> str:
        # The name of a roll that was made unseen could give away what the GM conceals.
        if not self.real and any(unit == self.unit for unit, _ in sight.concealed):
            return ""
        against = f", against {sight.name(self.other)}" if self.other else ""
        return f"{self.unit}'s {self.faces} ({self.roll}{against}) is {self.fate}."
