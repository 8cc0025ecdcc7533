"""Demolitionist."""

from msgspec import structs

from scramline.chance import Amount
from scramline.game import Choice
from scramline.lancer.effects.picking import pick_one
from scramline.lancer.gear.core.talents.common import (
    Talent,
    units_near,
)
from scramline.lancer.map.bodies import hostile, is_revealed
from scramline.lancer.map.movement.pushes import slide
from scramline.lancer.model.equipment import ItemAction
from scramline.lancer.model.state import Mech, Play, tallied
from scramline.lancer.rules.combat.areas import standing_around
from scramline.lancer.rules.items.drones import drones_of, roles_of
from scramline.lancer.rules.items.marks import THIS_TURN, bearers, put_mark, remove_mark
from scramline.lancer.rules.items.uses import actions_of, is_grenade
from scramline.lancer.triggers.kinds import (
    ActionQuery,
    AfterAction,
    BeforeMineHit,
    BeforeUse,
    FightEnd,
    ThrowQuery,
)
from scramline.lancer.triggers.rules import on, preference


def _grenade(mech: Mech, name: str) -> ItemAction | None:
    """The action of that name, if it is a grenade."""
    found = (action for item in mech.sheet.gear for action in actions_of(item) if is_grenade(item, action))
    return next((action for action in found if action.name == name), None)


class FragAndClear(Talent):
    """Each of its grenades spares one on its own side. As a fight ends, its unexploded mines come back."""

    ids = ("t_demolitionist",)
    rank = 1

    @on(BeforeUse)
    def spare(self, play: Play, mech: Mech, use: BeforeUse) -> BeforeUse:
        friends = [unit for unit in use.targets if _grenade(mech, use.action) and not hostile(mech, unit)]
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
        if not _grenade(mech, query.action.name) or not query.action.range:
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
    by_hand = "its 1d6 for a mine when there is no map, or when the mine has a blast of its own, as a remote one has"

    @on(BeforeUse)
    def shrapnel(self, play: Play, mech: Mech, use: BeforeUse) -> BeforeUse:
        grenade = _grenade(mech, use.action)
        is_thrown = grenade and "range" in grenade.range  # by the FAQ, one that is rolled is not
        if not is_thrown or self.has_acted(mech) or preference(mech, self) == "never":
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
        for unit in bearers(play.world, mech, self, "Shrapnel"):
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
