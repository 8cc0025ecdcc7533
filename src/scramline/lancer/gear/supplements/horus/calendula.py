"""The Calendula, its void husks, and those whom it makes Intangible."""

from collections.abc import Iterator
from math import ceil
from types import MappingProxyType

from scramline.game import Refusal
from scramline.lancer.gear.auras import gap, is_character, lay_zone, reaches
from scramline.lancer.gear.core.horus import common as c
from scramline.lancer.gear.core.horus import moving as m
from scramline.lancer.gear.core.horus.shielding import Banishing
from scramline.lancer.gear.doing import consents
from scramline.lancer.gear.efficient import Efficient
from scramline.lancer.map import engagement
from scramline.lancer.map.bodies import INTANGIBLE, body_of, cells_of, hostile, is_intangible
from scramline.lancer.map.fixtures import Area
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.placing import pick_cell
from scramline.lancer.model.equipment import FIGURE, Deployable
from scramline.lancer.model.sheet import Mobility, Sheet
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.combat.areas import is_within
from scramline.lancer.rules.items.item_state import is_spent, mark_spent
from scramline.lancer.rules.items.marks import Timer, is_marked, put_mark, remove_mark
from scramline.lancer.triggers import kinds as k
from scramline.lancer.triggers.rules import Aim, GearRule, agrees, on

HUSK, SCULPTOR = "void husk", "Sculptor of Fate"


def _husks(world: LancerWorld, mech: Mech) -> list[Area]:
    if not world.map:
        return [Area(name=HUSK)] if any(mark.name == HUSK for mark in mech.marks) else []
    return [area for area in world.areas if (area.owner, area.name) == (mech.id, HUSK)]


def _near_a_husk(world: LancerWorld, mech: Mech, unit: Mech, spaces: int) -> bool:
    """With no map, the line that names the unit says so."""
    husks = _husks(world, mech)
    if not cells_of(world, unit):
        return bool(husks)
    return any(gap(world, husk, body_of(ground_of(world), unit)) <= spaces for husk in husks)


def _hold(play: Play, unit: Mech, mech: Mech, rule: GearRule, status: str, holds: bool) -> None:
    if not holds:
        remove_mark(play, unit, mech, rule)
    elif not is_marked(unit, mech, rule):
        put_mark(play, unit, mech, rule, status=status)


def _enemies(world: LancerWorld, mech: Mech, moved: Mech) -> list[Mech]:
    """Those whose place beside the mech may have changed."""
    return [unit for unit in (world.units if moved is mech else [moved]) if hostile(mech, unit) and is_character(unit)]


class SculptorOfFate(c.Lingering):
    """Once a round, a tech hit raises a void husk within 3 of its target. Enemies within 2 of a husk are Slowed."""

    traits, usually = ("sculptor_of_fate",), "always"

    def fields(self, sheet: Sheet) -> tuple[Deployable, ...]:
        return self.item.deployables  # a husk is a zone, and no unit

    @on(k.AfterHit)
    def sculpt(self, play: Play, mech: Mech, hit: k.AfterHit) -> None:
        world, size = play.world, hit.target.sheet.size
        due = hit.shot.kind == "tech" and not is_spent(mech, self.name, "round")
        if not (due and agrees(play, mech, self, "raise a husk", True)):
            return
        at = pick_cell(play, mech, "Where does the husk stand?", m.free_round(world, hit.target, 3, size))
        if at or not world.map:
            mark_spent(play, mech, self.name, "round")
            lay_zone(play, mech, self, HUSK, world.map.grid.footprint(at, ceil(size)) if world.map and at else ())
            self._slow(play, mech, _enemies(world, mech, mech))

    @on(k.AfterStep, k.AfterMove, to="enemy")
    def follow(self, play: Play, mech: Mech, move: k.After) -> None:
        self._slow(play, mech, _enemies(play.world, mech, move.target))

    def _slow(self, play: Play, mech: Mech, units: list[Mech]) -> None:
        for unit in units:
            _hold(play, unit, mech, self, "slowed", any(reaches(play, h, unit, 2) for h in _husks(play.world, mech)))


class GrammatonLaw(GearRule):
    """A Slowed enemy within 3 is Shredded too."""

    traits = ("grammaton_law",)

    @on(k.AfterStep, k.AfterMove, k.AfterStatus, k.AfterStatusEnd, k.AfterWreck, to="any")
    def judge(self, play: Play, mech: Mech, event: k.After) -> None:
        name = event.status.name if isinstance(event, k.AfterStatus) else ""
        name = event.name if isinstance(event, k.AfterStatusEnd) else name
        for unit in _enemies(play.world, mech, event.target) if name in ("", "slowed", "prone") else ():
            judged = unit.slowed and not mech.destroyed and is_within(play, mech, unit, 3)
            _hold(play, unit, mech, self, "shredded", judged)


class Intangible(Banishing):
    """An Intangible unit and a tangible one cannot affect each other."""

    by_hand = "an Intangible unit's moves through terrain, and that gear counts it as adjacent to no tangible unit"

    def shuts_out(self, owner: Mech, unit: Mech, source: Mech | None) -> bool:
        if source is None or not any(is_marked(each, owner, self, INTANGIBLE) for each in (unit, source)):
            return False
        return is_intangible(unit) != is_intangible(source)

    def lets_in(self, gaining: k.BeforeStatus) -> bool:
        """A husk Slows on both sides of the veil."""
        by_husk = gaining.status.source == "mark" and gaining.status.name == "slowed"
        return super().lets_in(gaining) or (by_husk and any(mark.item == SCULPTOR for mark in gaining.target.marks))

    def fade(self, play: Play, mech: Mech, unit: Mech, timer: Timer) -> None:
        put_mark(play, unit, mech, self, timer, INTANGIBLE)
        self.sign(play, mech, f"makes {unit.name} Intangible")
        engagement.refresh(play.world)

    @on(k.MobilityQuery, to="any")
    def drift(self, mech: Mech, query: k.MobilityQuery) -> tuple[Mobility, ...]:
        return ("pass through", "ignore engagement") if is_marked(query.target, mech, self, INTANGIBLE) else ()


class GrammatonMantle(Intangible):
    """A protocol makes it Intangible until its next turn: it and tangible units cannot affect each other."""

    traits = ("grammaton_mantle",)

    @on(k.AfterUse)
    def don(self, play: Play, mech: Mech, use: k.AfterUse) -> None:
        self.fade(play, mech, mech, Timer(1, early=True))


class Execrate(Intangible):
    """Once a round, a unit within 3 of a husk is Intangible until it starts a turn next to one, or moves there.

    An enemy saves on Systems, and an ally may decline.
    """

    ids = ("mf_minotaur_alt_wraith.passive",)
    aims = MappingProxyType({"": Aim("unit", f"range {FIGURE}")})

    def use_refusals(self, world: LancerWorld, owner: Mech, use: k.AfterUse) -> Iterator[Refusal]:
        if not all(_near_a_husk(world, owner, unit, 3) for unit in use.targets):
            yield Refusal(f"{self.name} needs a target within 3 of a void husk")

    @on(k.AfterUse)
    def banish(self, play: Play, mech: Mech, use: k.AfterUse) -> None:
        for unit in use.targets:
            compelled = hostile(mech, unit) and not save(play, unit, "systems", mech)
            if compelled or consents(play, mech, unit, "to be Intangible"):
                self.fade(play, mech, unit, Timer())

    @on(k.TurnStart, k.AfterStep, k.AfterMove, to="any")
    def recall(self, play: Play, mech: Mech, event: k.After) -> None:
        unit = event.target
        if is_marked(unit, mech, self, INTANGIBLE) and any(reaches(play, h, unit, 1) for h in _husks(play.world, mech)):
            remove_mark(play, unit, mech, self, INTANGIBLE)
            self.sign(play, mech, f"lets {unit.name} back")


class WeighingOfHearts(Intangible, Efficient):
    """One enemy and one ally, within 5 of it or of a husk, are Intangible until its next turn ends. It is Efficient."""

    ids = ("mf_minotaur_alt_wraith.core",)
    aims = MappingProxyType({"": Aim("unit", f"range {FIGURE}", most=2)})

    def use_refusals(self, world: LancerWorld, owner: Mech, use: k.AfterUse) -> Iterator[Refusal]:
        near = [u for u in use.targets if c.in_range(world, owner, u, 5) or _near_a_husk(world, owner, u, 5)]
        if sorted(hostile(owner, unit) for unit in near) != [False, True]:
            yield Refusal("name one enemy and one ally, each within 5 of it or of a void husk")

    @on(k.AfterUse)
    def weigh(self, play: Play, mech: Mech, use: k.AfterUse) -> None:
        for unit in use.targets:
            self.fade(play, mech, unit, Timer(1, clock="owner"))
