"""Demolitionist and Prospector."""

from collections.abc import Iterator

from msgspec import structs

from scramline.chance import Amount
from scramline.game import Choice, Refusal
from scramline.grid import Cell
from scramline.lancer.effects.picking import pick_one
from scramline.lancer.effects.playing import written
from scramline.lancer.gear.core.talents.common import (
    NO,
    Talent,
    cells_of,
    choose,
    count,
    count_of,
    friends_of,
    units_near,
)
from scramline.lancer.map.areas import place_area
from scramline.lancer.map.attacks import objects
from scramline.lancer.map.bodies import body_at, hostile, is_revealed, unfit
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.model import named
from scramline.lancer.map.movement.moves import Moved, can_go
from scramline.lancer.map.movement.pushes import slide
from scramline.lancer.map.placing import free_cells, nearest_room, pick_cell, relocate
from scramline.lancer.model.equipment import Counter, Gear, ItemAction
from scramline.lancer.model.shots import Hit
from scramline.lancer.model.state import LancerWorld, Mech, Play, tallied
from scramline.lancer.rules.actions import reaction_refusals, take_reaction, used_this_round
from scramline.lancer.rules.areas import caught_in, standing_around
from scramline.lancer.rules.drones import drones_of, roles_of
from scramline.lancer.rules.item_state import mark_spent
from scramline.lancer.rules.marks import THIS_TURN, is_marked, put_mark, remove_mark
from scramline.lancer.rules.overwatch import offer_overwatch
from scramline.lancer.triggers.dispatch import announce
from scramline.lancer.triggers.kinds import (
    ActionQuery,
    AfterAction,
    AfterLentAction,
    AfterMove,
    AfterUse,
    BeforeMineHit,
    BeforeMove,
    BeforeUse,
    FightEnd,
    RefusalQuery,
    ThrowQuery,
)
from scramline.lancer.triggers.rules import on, preference

ENTRANCE, CREATE, REPOSITION = "Entrance", "Create Entrance", "Subterranean Reposition"
ENTRANCES_MADE = Counter(name="Entrances dug", max=2, resets="fight")


def _is_grenade(action: str) -> bool:
    return "grenade" in action.lower()


class FragAndClear(Talent):
    """Its grenades may spare one unit, by default an ally. As a fight ends, its unexploded mines come back."""

    ids = ("t_demolitionist",)
    rank = 1

    @on(BeforeUse)
    def spare(self, play: Play, mech: Mech, use: BeforeUse) -> BeforeUse:
        friends = [unit for unit in use.targets if _is_grenade(use.action) and not hostile(mech, unit)]
        for spared in pick_one(play, mech, f"{self.name}: whom does the grenade spare?", friends, []):
            self.sign(play, mech, f"spares {spared.name}")
            return structs.replace(use, targets=tuple(unit for unit in use.targets if unit is not spared))
        return use

    @on(FightEnd)
    def collect(self, play: Play, mech: Mech, end: FightEnd) -> None:
        """With no map, a mine is a unit."""
        laid = [mine.item for mine in play.world.mines if mine.owner == mech.id]
        left = [role for role, unit in drones_of(play.world, mech).items() if unit.present and not unit.destroyed]
        for item in mech.sheet.gear:
            roles = (role for each in item.deployables if each.kind == "mine" for role in roles_of(item, each))
            if back := min(mech.uses_spent(item), laid.count(item.name) + sum(role in left for role in roles)):
                mech.spent = tallied(mech.spent, item.name, mech.uses_spent(item) - back or None)
                self.sign(play, mech, f"gets back {back} of its {item.name}")


class Quarterback(Talent):
    """Its grenades and mines reach 3 further, and need no line of sight."""

    ids = ("t_demolitionist",)
    rank = 2
    effects = ("always: exempt mine sight",)

    @on(ActionQuery)
    def throw(self, mech: Mech, query: ActionQuery) -> ItemAction | None:
        if not _is_grenade(query.action.name) or not query.action.range:
            return None
        return structs.replace(query.action, range=f"{query.action.range}, arcing")

    @on(ThrowQuery)
    def lob(self, mech: Mech, query: ThrowQuery) -> int:
        return 3 if query.spaces == 1 else query.spaces + 3  # 1 is a mine with no Range of its own


class FireInTheHole(Talent):
    """Once a round: a grenade also deals 2 explosive to three units within 3, and pushes them 1; or a mine adds 1d6
    against one that fails its save, or deals 1d6 if it has no damage."""

    ids = ("t_demolitionist",)
    rank = 3
    usually = "always"

    @on(BeforeUse)
    def shrapnel(self, play: Play, mech: Mech, use: BeforeUse) -> BeforeUse:
        if not _is_grenade(use.action) or self.has_acted(mech) or preference(mech, self) == "never":
            return use
        cell = use.cell or (use.targets[0].at if use.targets else None)
        near = units_near(play.world, cell, 3) if play.world.map and cell else standing_around(play, mech)
        if names := tuple(unit.name for unit in near if is_revealed(play.world, unit)):
            known = near if play.world.map else use.targets
            foes = tuple(unit.name for unit in known if hostile(mech, unit) and unit.name in names)
            title = f"{self.name}: which units within 3 of the spot, up to three, take the shrapnel?"
            choice = Choice(unit=mech.name, title=title, options=names, default=foes[:3], many=True)
            for unit in map(play.world.unit, play.choose_many(choice)[:3]):
                self.note_acted(play, mech)
                self.sign(play, mech, f"showers {unit.name} with shrapnel")
                put_mark(play, unit, mech, self, THIS_TURN, "Shrapnel")
        return use

    @on(AfterAction)
    def land(self, play: Play, mech: Mech, action: AfterAction) -> None:
        """After the grenade itself."""
        for unit in self.marked_by(play, mech, "Shrapnel"):
            remove_mark(play, unit, mech, self, "Shrapnel")
            self.do(play, mech, "damage 2 explosive", unit)
            play.then(slide, unit, 1, mech, mech)

    @on(BeforeMineHit)
    def pack(self, play: Play, mech: Mech, caught: BeforeMineHit) -> BeforeMineHit:
        unit, mine = caught.target, caught.mine
        if not hostile(mech, unit) or (mine.damage and (caught.saved or not mine.save)):
            return caught
        if not self.takes(play, mech, f"add 1d6 explosive against {unit.name}"):
            return caught
        self.sign(play, mech, "adds 1d6 explosive")
        if mine.damage:
            return structs.replace(caught, hit=caught.hit.plus("explosive", play.total(mech, self.name, Amount(1))))
        self.do(play, mech, "damage 1d6 explosive", unit)
        return caught


class StakeAClaim(Talent):
    """Once a fight: it digs a Burst 1 Entrance, tunnels up to 5 and digs another, each dealing 20 AP to terrain. It
    then has no reactions in that turn. Once a round in its own turn, it or an ally in one may react to cross over."""

    ids = ("t_prospector",)
    rank = 1
    counters = (ENTRANCES_MADE,)
    automatic = (REPOSITION,)
    actions = (ItemAction(name=CREATE, frequency="1/round"),)
    lends = (ItemAction(name=REPOSITION, activation="reaction"),)

    @property
    def held_rank(self) -> int:
        return self.item.rank if isinstance(self.item, Gear) else 1

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if count_of(owner, ENTRANCES_MADE) >= (2 if self.held_rank == 3 else 1):
            yield Refusal(f"{owner.name} has dug all that it can in this fight")
        if owner.altitude:
            yield Refusal(f"{owner.name} is not on the ground")

    @on(AfterUse)
    def create(self, play: Play, mech: Mech, use: AfterUse) -> None:
        count(play, mech, ENTRANCES_MADE, 1)
        put_mark(play, mech, mech, self, THIS_TURN, "Digging")
        allies = [ally for ally in friends_of(play, mech) if self.held_rank > 1 and ally.sheet.activations]
        self._dig(play, mech)
        play.then(self._tunnel, mech, None)
        play.then(self._dig, mech)
        for ally in allies:
            play.then(self._bring, mech, ally, cells_of(play.world, mech))

    def _dig(self, play: Play, mech: Mech) -> None:
        world, name = play.world, f"{ENTRANCE} {count_of(mech, ENTRANCES_MADE)}"
        cells = list(world.map.grid.within(cells_of(world, mech), 1)) if world.map and mech.at else []
        place_area(play, mech, Area(name=name, item=self.name), cells)
        for cell in sorted(cell for cell in cells if cell in ground_of(world)):
            objects.damage(play, mech, cell, Hit(ap=True).plus("explosive", 20))
        if self.held_rank > 1:
            foes = caught_in(play, mech, 1, "the Entrance", among=lambda unit: hostile(mech, unit))
            self.do(play, mech, "save hull gain prone", *foes)

    def _tunnel(self, play: Play, unit: Mech, cells: tuple[Cell, ...] | None) -> None:
        """To one of these cells, or else up to 5 away. It is a move of 1 space, and provokes."""
        if not can_go(unit, self.name):
            return
        if play.world.map and cells is None:
            cells = tuple(reversed(free_cells(play.world, unit, 5, unit.sheet.size)))
        cell = pick_cell(play, unit, f"Where does {unit.name} come up?", cells or ())
        if cell or not play.world.map:
            offer_overwatch(play, BeforeMove(unit, how="tunnels", to=cell), _surface)

    def _bring(self, play: Play, mech: Mech, ally: Mech, first: tuple[Cell, ...]) -> None:
        world = play.world
        if world.map and not (ally.at and set(cells_of(world, ally)) <= set(world.map.grid.within(first, 1))):
            return
        title = f"If {ally.name} is wholly in the first Entrance: follow {mech.name}, as a reaction?"
        if not any(reaction_refusals(world, ally, REPOSITION)) and choose(play, ally, title, (NO, "follow")) != NO:
            play.then(self._tunnel, ally, self._exits(world, mech, ally))
            take_reaction(play, ally, REPOSITION, once_a_round=True)

    def _exits(self, world: LancerWorld, owner: Mech, unit: Mech) -> tuple[Cell, ...]:
        """Where it could come up, wholly within another Entrance."""
        dug = [area for area in world.areas if area.owner == owner.id and area.name.startswith(ENTRANCE)]
        here = [area for area in dug if unit.at and set(cells_of(world, unit)) <= set(area.cells)]
        others = (area for area in dug if here and area is not here[0])
        spots = ((cell, area) for area in others for cell in area.cells if not unfit(world, unit, cell))
        size = unit.sheet.size
        return tuple(cell for cell, area in spots if set(body_at(ground_of(world), cell, size).cells) <= {*area.cells})

    def is_lent(self, world: LancerWorld, owner: Mech, unit: Mech, action: str) -> bool:
        if hostile(owner, unit) or world.active not in (None, unit.id) or not count_of(owner, ENTRANCES_MADE):
            return False
        return not used_this_round(world, unit, REPOSITION) and (not world.map or bool(self._exits(world, owner, unit)))

    @on(AfterLentAction)
    def reposition(self, play: Play, mech: Mech, taken: AfterLentAction) -> None:
        mark_spent(play, taken.target, REPOSITION, "round")
        self._tunnel(play, taken.target, self._exits(play.world, mech, taken.target))

    @on(RefusalQuery)
    def busy(self, mech: Mech, query: RefusalQuery) -> str | None:
        digging = query.cost == "reaction" and is_marked(mech, mech, self, "Digging")
        return "has dug an Entrance, and has no reactions in this turn" if digging else None


def _surface(play: Play, move: BeforeMove) -> None:
    unit = move.target
    if move.to:
        relocate(play.world, unit, nearest_room(play.world, unit, move.to) or move.to)
    play.tell(Moved(unit.name, move.how, f" to {named(unit.at)}" if move.to and unit.at else ""))
    announce(play, AfterMove(unit))


written(
    "Enemies in a new Entrance save with Hull or are Prone, and allies in the first may follow at once.",
    ids=("t_prospector",),
    rank=2,
)
written("It can dig twice in a fight, once a round, and all its Entrances connect.", ids=("t_prospector",), rank=3)
