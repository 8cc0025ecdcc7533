"""Using gear: systems, Core Power and deployables."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from msgspec import structs

from scramline.game import GM, Event, Flag, Named, Refusal, Risk, Scope, Sight, Targets, fold
from scramline.game.words import pick
from scramline.grid import Cell
from scramline.lancer.commands.aiming import (
    Accuracy,
    AimedAt,
    AimedFrom,
    Difficulty,
    PerTarget,
    allied,
    allies_of,
    area_caution,
    by_the_map,
    cell_refusals,
    enemies_of,
    first_enemy,
    foes_among,
    launch,
    reach_refusals,
    target_refusals,
)
from scramline.lancer.commands.risks import attack_risks, heat_risks
from scramline.lancer.commands.tech import INVADE_HEAT, allied_tech_refusals, tech_refusals
from scramline.lancer.gear.standing import application
from scramline.lancer.map.arguments import Spot
from scramline.lancer.map.attacks import items
from scramline.lancer.map.attacks.firing import Aiming
from scramline.lancer.map.attacks.targeting import sensors, spot_refusal
from scramline.lancer.map.deploying import deployment_refusal
from scramline.lancer.model.equipment import Deployable, Gear, ItemAction, Weapon
from scramline.lancer.model.shots import amount_of, read_damage
from scramline.lancer.model.state import LancerWorld, Mech, Play, adding
from scramline.lancer.rules.actions import TECH, Cost, Varied, used_this_round
from scramline.lancer.rules.conditions import reveal
from scramline.lancer.rules.drones import free_role, is_mine, put_on_field
from scramline.lancer.rules.heat import heat_self
from scramline.lancer.rules.weapons import item_refusals, spend, tech_shot
from scramline.lancer.triggers.dispatch import announce
from scramline.lancer.triggers.kinds import AfterCorePower, AfterUse
from scramline.lancer.triggers.rules import rules_for, rules_of


class Used(Event, frozen=True):
    item: str
    by_hand: str = ""
    says = "{unit} uses {item}.{by_hand}"
    veiled = "{unit} uses a system."


class CorePowerSpent(Event, frozen=True):
    says = veiled = "{unit} spends its Core Power."


def _gear(mech: Mech) -> list[Gear]:
    return [item for item in mech.sheet.items if isinstance(item, Gear) and item.kind != "core power"]


def _usable(mech: Mech) -> list[Gear]:
    ruled = [rule.item.name for rule in rules_of(mech.sheet) if rule.usable]
    # What deploys something or adds damage to a hit pays for itself then.
    costly = [item for item in _gear(mech) if item.limited or item.recharge or item.heat]
    paid = [item.name for item in costly if not (item.deployables or item.damage)]
    return [item for item in _gear(mech) if item.actions or item.name in ruled + paid]


def _action_names(scope: Scope) -> list[str]:
    return [action.name for item in _gear(scope.unit) for action in item.actions]


def _tell_use(play: Play, mech: Mech, item: Gear, name: str) -> None:
    play.tell(Used(mech.name, name, " The table applies its effect." if application(item) == "by hand" else ""))


class Use(Varied, frozen=True, kw_only=True):
    """Activate a system, talent or trait, paying its action, heat and uses. A tech attack is rolled."""

    verb = "use"
    item: Annotated[str, Named("item", lambda scope: (item.name for item in _gear(scope.unit)))]
    action: Annotated[str, Named("action", _action_names, keyword="action", help="Which, if it has several")] = ""
    at: AimedAt = None
    targets: Annotated[tuple[str, ...], Targets(keyword="at", help="Its targets")] = ()
    start: AimedFrom = None
    accuracy: Accuracy = 0
    difficulty: Difficulty = 0
    against: PerTarget = ()
    willing: Annotated[bool, Flag(keyword="willing", help="An Invade of an ally: no roll, and no heat")] = False

    @classmethod
    def offered(cls, world: LancerWorld, unit: Mech) -> bool:
        return not unit.destroyed and bool(_usable(unit))

    @classmethod
    def examples(cls, world: LancerWorld, unit: Mech) -> Iterable[Self]:
        foes, allies = enemies_of(world, unit), allies_of(world, unit)
        for form in cls._unaimed(unit):
            if not form.is_aimed(world, unit):
                yield form
                continue
            yield from (structs.replace(form, at=cell) for cell in items.aims(world, unit, form.chosen(unit)[1]))
            yield from (structs.replace(form, targets=(foe,)) for foe in foes)
            if form.chosen(unit)[1].activation == "invade":
                yield from (structs.replace(form, targets=(ally,), willing=True) for ally in allies)

    @classmethod
    def usual_forms(cls, world: LancerWorld, unit: Mech) -> Iterable[Self]:
        for form in cls._unaimed(unit):
            aimed = form.is_aimed(world, unit)
            yield structs.replace(form, targets=tuple(first_enemy(world, unit))) if aimed else form

    @classmethod
    def _unaimed(cls, unit: Mech) -> Iterator[Self]:
        for item in _usable(unit):
            for name in [action.name for action in item.actions] if len(item.actions) > 1 else [""]:
                yield cls(unit=unit.name, item=item.name, action=name)

    def chosen(self, mech: Mech) -> tuple[Gear, ItemAction]:
        gear = {item.name: item for item in _gear(mech)}
        item = gear[pick("item", self.item, gear)]
        named = (action for action in item.actions if not self.action or fold(action.name) == fold(self.action))
        return item, next(named, ItemAction(name=item.name, activation="free"))

    def attacks(self, mech: Mech) -> bool:
        _, action = self.chosen(mech)
        return action.attack or action.activation == "invade"

    def is_aimed(self, world: LancerWorld, mech: Mech) -> bool:
        return self.attacks(mech) or bool(world.map and items.needs_aim(self.chosen(mech)[1]))

    def bill(self, world: LancerWorld) -> tuple[Cost, str]:
        item, action = self.chosen(world.unit(self.unit))
        if action.activation == "invade":
            return "invade", "Invade"
        return action.activation, action.name if len(item.actions) > 1 else item.name

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        mech = world.unit(self.unit)
        item, action = self.chosen(mech)
        if self.action and fold(self.action) != fold(action.name):
            yield Refusal(f"{item.name} has no action called {self.action}", firm=True)
        yield from self._map_refusals(world, mech, action)
        if self.attacks(mech) and not (self.targets or (world.map and items.has_area(action))):
            yield Refusal(f"{action.name} is an attack: name its target after `at`", firm=True)
        if action.activation == "invade" and len(self.targets) > 1:
            yield Refusal("an Invade has one target")
        if self.willing and not (action.activation == "invade" and allied(world, self.unit, self.targets)):
            yield Refusal("only an ally can be willing, and only for an Invade", firm=True)
        if self.attacks(mech):
            yield from target_refusals(world, self.unit, self.targets, items.has_area(action), not self.willing)
        if action.activation in TECH:
            yield from tech_refusals(world, self.targets)
            if (self.willing or not self.attacks(mech)) and allied(world, self.unit, self.targets):
                yield from allied_tech_refusals(world, self.targets)
        yield from item_refusals(mech, item, action.cost)
        if used_this_round(world, mech, action.name):
            yield Refusal(f"{action.name} works once in a round")
        if action.name in mech.used_this_fight or (len(item.actions) == 1 and item.name in mech.used_this_fight):
            yield Refusal(f"{action.name} works once in a fight")
        for rule in rules_for(item):
            yield from rule.use_refusals(world, mech)
        yield from super().refusals(world)

    def _map_refusals(self, world: LancerWorld, mech: Mech, action: ItemAction) -> Iterator[Refusal]:
        """With no range of its own, a tech action or a tech attack goes by Sensors."""
        yield from cell_refusals(world, self.at, self.start)
        if world.map and action.range:
            targets = list(map(world.unit, self.targets))
            yield from by_the_map(items.refusal(world, mech, action, targets, Aiming(self.at, self.start)))
        elif world.map and (self.attacks(mech) or action.activation in TECH):
            yield from reach_refusals(world, self.unit, self.targets, sensors(mech))
            yield from by_the_map(spot_refusal(world, mech, self.at, sensors(mech)) if self.at else "")

    def _bystanders(self, world: LancerWorld) -> list[Mech]:
        mech, targets = world.unit(self.unit), list(map(world.unit, self.targets))
        caught = items.in_area(world, mech, self.chosen(mech)[1], targets, Aiming(self.at, self.start))
        return [unit for unit in caught if unit.name not in self.targets]

    def caption(self, world: LancerWorld) -> str:
        return self.action or self.item

    def caution(self, world: LancerWorld, sight: Sight = GM) -> str:
        return area_caution(world.unit(self.unit), self._bystanders(world), sight)

    def risks(self, world: LancerWorld) -> Iterable[Risk]:
        aimed = self.targets + foes_among(world.unit(self.unit), self._bystanders(world))
        return attack_risks(self.unit, aimed) if aimed else heat_risks(self.unit)

    def perform(self, play: Play, mech: Mech) -> None:
        item, action = self.chosen(mech)
        spend(mech, item, action.cost)
        if fold(action.frequency) == "1/round":
            mech.used_this_round = adding(mech.used_this_round, action.name)
        elif fold(action.frequency) in ("1/scene", "1/encounter"):
            mech.used_this_fight = adding(mech.used_this_fight, action.name)
        _tell_use(play, mech, item, self.action or item.name)
        named = list(map(play.world.unit, self.targets))
        strike = items.reached(play, mech, action, named, Aiming(self.at, self.start))
        names = [play.world.by_id(target).name for target in strike.targets]
        if names and self.attacks(mech) and not self.willing:
            damage = read_damage(action.damage) + (INVADE_HEAT if action.activation == "invade" else ())
            shot = structs.replace(tech_shot(mech, action.name, item), damage=damage)
            launch(play, mech, shot, names, self.accuracy - self.difficulty, self.against)
        elif not allied(play.world, self.unit, names):
            reveal(play, mech)
        announce(play, AfterUse(mech), only=item.name)
        heat_self(play, mech, amount_of(item.heat_of(action)))


class CorePower(Varied, frozen=True, kw_only=True):
    """Spend the mech's Core Power, once between Full Repairs."""

    verb = "core power"
    label = "Core Power"
    kinds = ("mech",)

    @classmethod
    def own_refusals(cls, world: LancerWorld, unit: Mech) -> Iterator[Refusal]:
        if unit.sheet.kind != "mech" or not unit.core_power:
            yield Refusal(f"{unit.name} has no Core Power to spend")

    def bill(self, world: LancerWorld) -> tuple[Cost, str]:
        core = world.unit(self.unit).sheet.core
        return core.actions[0].activation if core and core.actions else "free", "Core Power"

    def perform(self, play: Play, mech: Mech) -> None:
        mech.core_power, mech.core_active = False, True
        play.tell(CorePowerSpent(mech.name))
        announce(play, AfterCorePower(mech))
        if core := mech.sheet.core:
            _tell_use(play, mech, core, core.name)
            announce(play, AfterUse(mech), only=core.name)
            heat_self(play, mech, amount_of(core.heat_of(next(iter(core.actions), None))))


def _deployables(mech: Mech) -> dict[str, tuple[Weapon | Gear, Deployable]]:
    return {deployable.name: (item, deployable) for item in mech.sheet.items for deployable in item.deployables}


class Deploy(Varied, frozen=True, kw_only=True):
    """Put a drone or other deployable on the field, as a small unit with no turn."""

    verb = "deploy"
    restores = True
    what: Annotated[str, Named("deployable", lambda scope: _deployables(scope.unit))]
    at: Annotated[Cell | None, Spot(keyword="at", help="On a map: its cell")] = None

    @classmethod
    def offered(cls, world: LancerWorld, unit: Mech) -> bool:
        return not unit.destroyed and bool(_deployables(unit))

    @classmethod
    def examples(cls, world: LancerWorld, unit: Mech) -> Iterable[Self]:
        return [cls(unit=unit.name, what=name) for name in _deployables(unit)]

    def bill(self, world: LancerWorld) -> tuple[Cost, str]:
        return _deployables(world.unit(self.unit))[self.what][1].activation, self.what

    def refusals(self, world: LancerWorld) -> Iterator[Refusal]:
        mech = world.unit(self.unit)
        item, deployable = _deployables(mech)[self.what]
        if not (is_mine(world, deployable) or free_role(world, mech, item, deployable)):
            yield Refusal(f"{mech.name} has no more of {self.what} to put on the field", firm=True)
        if cause := deployment_refusal(world, mech, deployable, self.at):
            yield Refusal(cause, firm=not (world.map and (self.at is None or self.at in world.map)), noted=True)
        yield from item_refusals(mech, item, deployable.cost)
        yield from super().refusals(world)

    def perform(self, play: Play, mech: Mech) -> None:
        item, deployable = _deployables(mech)[self.what]
        put_on_field(play, mech, item, deployable, self.at)
        spend(mech, item, deployable.cost)
        if isinstance(item, Gear):  # a weapon's heat is paid when it fires
            heat_self(play, mech, amount_of(item.heat))
