"""The three sorts of trigger."""

from typing import ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Struct, structs

from scramline.lancer.model.state import LancerWorld, Mech, Play

T = TypeVar("T")
Role = Literal["source", "target"]


class Trigger(Struct, frozen=True):
    """Something that happens to `target`. `source` is the unit that brings it about, where there is one."""

    target: Mech
    source: Mech | None = None

    about: ClassVar[Role] = "target"  # the role in which an answer's owner hears it, unless the answer says otherwise

    def unit(self, role: Role) -> Mech | None:
        return self.target if role == "target" else self.source


class Before(Trigger, frozen=True):
    """It is about to happen. Each answer returns it, perhaps changed."""

    averted: bool = False  # of the kinds that say that they can be; no later answer then hears it

    def avert(self) -> Self:
        return structs.replace(self, averted=True)

    def spares(self, earlier: Self) -> bool:
        """Whether an answer that made this of the earlier one has kept an attack or its damage from the target."""
        return False


class After(Trigger, frozen=True):
    """It has happened. Each answer acts once all that the one before set off is done."""


class Query(Trigger, Generic[T], frozen=True):
    """The rules ask how things stand. An answer changes nothing, and gives None if it has nothing to say."""

    play: Play | None = None  # with which an answer may ask the table, unless only a card or a refusal is asking
    world: LancerWorld | None = None  # given by `ask_of`
