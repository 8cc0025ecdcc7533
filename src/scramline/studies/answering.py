"""From a filled-in form to its answers."""

from dataclasses import dataclass
from functools import reduce
from itertools import product
from typing import Any

from msgspec import Struct

from scramline.errors import InputError, at
from scramline.game import GM, Sight, Unit
from scramline.game.values import read_value
from scramline.game.words import pick
from scramline.scenario.file import Source, build
from scramline.scenario.games import AnyGame, AnyWorld, game_named
from scramline.scenario.roster import edit_unit, remove_unit, with_options
from scramline.studies import lancer, traveller
from scramline.studies.recipe import Answer, Bench, Recipe

RECIPES = {"lancer": lancer.RECIPES, "traveller": traveller.RECIPES}
STOCK = {"lancer": lancer.STOCK, "traveller": traveller.STOCK}


class Subject(Struct, forbid_unknown_fields=True):
    """A unit that a recipe is about, and other values to try for its fields."""

    name: str
    figures: dict[str, Any] = {}


class Request(Struct, forbid_unknown_fields=True):
    """`inputs` are the recipe's own. `options` are the game's, where they are to differ from the table's."""

    recipe: str = "own"
    inputs: dict[str, Any] = {}
    subjects: list[Subject] = []
    options: dict[str, Any] = {}


@dataclass(frozen=True)
class Setting:
    """The fight that questions are asked of. It holds nothing that the asker may not see."""

    game_name: str
    world: AnyWorld

    @property
    def game(self) -> AnyGame:
        return game_named(self.game_name)

    def recipe(self, name: str) -> type[Recipe]:
        return RECIPES[self.game_name][pick("recipe", name, RECIPES[self.game_name])]

    def candidates(self, recipe: type[Recipe], role: int) -> list[Unit]:
        return [unit for unit in self.world.present() if unit.part_of is None and recipe.suits(role, unit)]

    def subjects(self, recipe: type[Recipe], named: list[str]) -> tuple[Unit, ...]:
        """Those named and, for the rest, the first that suit."""
        chosen: list[Unit] = []
        for role, title in enumerate(recipe.subjects):
            free = {unit.name: unit for unit in self.candidates(recipe, role) if unit not in chosen}
            if not free:
                raise InputError(f"no unit whose figures you may see can be the {title.lower()} of this question")
            with at(title, field=title):
                chosen.append(free[pick("unit", named[role], free) if role < len(named) else next(iter(free))])
        return tuple(chosen)


def setting_for(game: AnyGame, world: AnyWorld | None = None, sight: Sight = GM) -> Setting:
    """With no world, two stock units."""
    if world is None:
        return Setting(game.name, build(Source({"game": game.name, "units": STOCK[game.name]})).world)
    secret = sight.veiled | {name for name, _ in sight.concealed}
    leaders = {unit.id if unit.part_of is None else unit.part_of for unit in world.units if unit.name in secret}
    world = _without(game, world.draft(), [unit for unit in world.units if unit.id in leaders])
    for unit, field in product(world.units, game.fields.values()):
        if field.gm_only and sight is not GM:
            setattr(unit, field.name, getattr(type(unit), field.name))  # the part's default
    return Setting(game.name, world)


def answer(setting: Setting, request: Request) -> list[Answer]:
    game, recipe = setting.game, setting.recipe(request.recipe)
    form: Recipe = read_value(request.inputs, recipe)
    subjects = setting.subjects(recipe, [subject.name for subject in request.subjects])
    world = with_options(game, setting.world, request.options)
    if subjects:  # the others could only get in the way, as with a blast that asks who is caught
        world = _without(game, world, [unit for unit in world.units if unit.part_of is None and unit not in subjects])
    for unit, subject in zip(subjects, request.subjects, strict=False):
        with at(unit.name):
            world = edit_unit(game, world, unit.name, subject.figures)
    return list(form.answers(Bench(game, world, tuple(world.by_id(unit.id) for unit in subjects))))


def _without(game: AnyGame, world: AnyWorld, units: list[Unit]) -> AnyWorld:
    return reduce(lambda left, unit: remove_unit(game, left, unit.name), units, world)
