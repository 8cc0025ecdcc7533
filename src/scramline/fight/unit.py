"""A unit as the Python API shows it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from scramline.errors import InputError
from scramline.scenario.games import AnyGame, AnyWorld


class NoFieldError(InputError, AttributeError):
    """So that `hasattr` works on a unit."""


class NoUnitError(InputError, KeyError):
    """So that `in` and `get` work on a fight's units."""


class Unit:
    """A unit as it stands now. Its attributes are the fields of files, conditions and JSON: `atlas.heat`."""

    __slots__ = ("_game", "_world", "name")
    name: str

    def __init__(self, game: AnyGame, world: Callable[[], AnyWorld], name: str) -> None:
        for slot, value in zip(self.__slots__, (game, world, name), strict=True):
            object.__setattr__(self, slot, value)

    def fields(self) -> dict[str, Any]:
        """Every field and its value."""
        unit = self._world().unit(self.name)
        return {field.name: field.get(unit) for field in self._game.fields_of(unit)}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            unit = self._world().unit(self.name)
            return self._game.field(name, unit).get(unit)
        except InputError as error:
            raise NoFieldError(error.cause) from None

    def __setattr__(self, name: str, value: object) -> None:
        raise NoFieldError(f"a unit is changed through its fight: fight.set({self.name!r}, {name}={value!r})")

    def __dir__(self) -> list[str]:
        return ["fields", "name", *self.fields()]

    def __str__(self) -> str:
        return f"{self.name}: {self._game.summary(self._world().unit(self.name))}"

    def __repr__(self) -> str:
        return f"<{self}>"


class Units(Mapping[str, Unit]):
    """A fight's units in table order, by name in any case."""

    def __init__(self, game: AnyGame, world: Callable[[], AnyWorld]) -> None:
        self._game, self._world = game, world

    def __getitem__(self, name: str) -> Unit:
        try:
            return Unit(self._game, self._world, self._world().unit(str(name)).name)
        except InputError as error:
            raise NoUnitError(error.cause) from None

    def __iter__(self) -> Iterator[str]:
        return (unit.name for unit in self._world().units if unit.present or unit.part_of is None)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))
