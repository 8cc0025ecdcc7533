"""A unit's round: its band, or an evasion; and its weapon, pp and target."""

from collections.abc import Iterator
from itertools import product
from math import ceil
from typing import NamedTuple

from msgspec import structs

from scramline.game import fold
from scramline.game.legality import refusal_of
from scramline.tactics.knowledge import sight_of
from scramline.tactics.tempers import LEANINGS
from scramline.traveller import advice
from scramline.traveller.model.ranges import apart, range_between
from scramline.traveller.model.state import Combatant, TravellerWorld
from scramline.traveller.rules.fire import Fire, refusals_to_catch, unusable
from scramline.traveller.rules.movement import RUN, Evade, Manoeuvre, Move, move_cost, top_speed
from scramline.traveller.rules.power import price
from scramline.traveller.tactics.appraisal import chance_to_hit, worth_of_a_hit

MOST_PP = 14  # on one shot
ENEMY_PP, ENEMY_PRICE = (4, 7, 10), 0.012  # that an enemy might spend, and what each is taken to cost it
MOST_FOES = 8  # the nearest
LOOKS_AHEAD = 14  # bands
LATER_ROUNDS, DELAY = 2.0, 0.8  # what a band counts for after this round, and for each round that it takes to reach
IDLE, EACH_BAND = 0.15, 0.003  # the price of having no shot, and of each band to the enemy then
LEAST_PP_PRICE = 0.001
DEAREST_PP = 0.8  # of what a pp does in its thriftiest shot
PATIENCE = 6  # the most rounds for which it makes its pp last
WORK = 1.0  # the harm that it expects to have to deal to each enemy


class Aim(NamedTuple):
    worth: float
    pp: int  # that it takes from the tank
    chance: float
    command: Fire


def known_world(world: TravellerWorld, unit: Combatant) -> TravellerWorld:
    """A draft to plan in, with its units in order of name."""
    sight = sight_of(world, unit)
    known = advice.guessed(world, sight.veiled | {name for name, _ in sight.concealed if name != unit.name})
    known.units = tuple(sorted((u for u in known.units if u.name not in sight.unknown), key=lambda u: u.name))
    return known


class Planner:
    def __init__(self, world: TravellerWorld, unit: Combatant, temper: str) -> None:
        self.world = known_world(world, unit)
        self.unit = unit = self.world.by_id(unit.id)
        self.leanings = LEANINGS[temper or unit.sheet.temper]
        self.foes = sorted(self.world.enemies_of(unit), key=lambda foe: apart(unit, foe))[:MOST_FOES]
        self.friends = sum(fold(u.side) == fold(unit.side) and not u.beaten for u in self.world.present())
        self._aims: dict[tuple[int, int | None], list[Aim]] = {}
        self._threats: dict[tuple[int, int | None, str], float] = {}
        self._stands: dict[tuple[int | None, ...], tuple[float | None, float]] = {}
        self.pp_price = self._pp_price()

    def shot(self) -> Aim | None:
        """The best from where it stands, with the neighbours that it could catch too."""
        aims = sorted(self.aims(), key=lambda aim: -self._net(aim))
        legal = (aim for aim in aims if aim.worth > 0 and not refusal_of(aim.command, self.world))
        if not (aim := next(legal, None)):
            return None
        target = self.world.unit(aim.command.target)
        near = [foe.name for foe in self.foes if not any(refusals_to_catch(target, foe))]
        spread = structs.replace(aim.command, also=tuple(near[: aim.command.shot(self.unit).weapon.neighbours]))
        return aim if refusal_of(spread, self.world) else aim._replace(command=spread)

    def manoeuvre(self) -> Manoeuvre | None:
        """It looks at each band that it could reach in a few rounds, and takes this round's part of the way there."""
        world, unit = self.world, self.unit
        if not self.foes or any(Move.general_refusals(world, unit)):
            return None
        start, speed = unit.band, top_speed(unit, world.options)
        offsets = sorted(range(-LOOKS_AHEAD, LOOKS_AHEAD + 1), key=lambda bands: (abs(bands), bands * self._ahead()))
        stands = {bands: self._stand(start + bands) for bands in (offsets if self.leanings.moves else [0])}
        best: tuple[float, Manoeuvre | None] = (1 + LATER_ROUNDS) * sum(stands[0]), None
        for goal in list(stands)[1:]:
            cost = move_cost(unit, world.options, abs(goal))
            for pace in {speed, speed if unit.is_mech else RUN - 1} if not cost or 3 * cost < unit.pp else ():
                bands = max(-pace, min(pace, goal))
                offence, safety = stands[bands]
                now = safety + (offence if unit.is_mech or abs(bands) < RUN else min(0, offence))
                share = DELAY ** (ceil(abs(goal) / pace) - 1)
                later = share * sum(stands[goal]) + (1 - share) * sum(stands[bands])
                worth = now + LATER_ROUNDS * later - self.pp_price * cost
                if worth > best[0] + 1e-9 and not refusal_of(move := Move(unit=unit.name, bands=bands), world):
                    best = worth, move
        return self._evasion(stands[0][1]) if best[1] is None else best[1]

    def _ahead(self) -> int:
        """So that of two bands that are as good, it takes the one away from the enemy."""
        return 1 if self.foes[0].band >= self.unit.band else -1

    def _evasion(self, safety: float) -> Evade | None:
        unit, evade = self.unit, Evade(unit=self.unit.name)
        cost = move_cost(unit, self.world.options, 1)
        unit.moved = "evaded"
        spared = self._safety() - safety - self.pp_price * cost
        unit.moved = ""
        # Evading wins nothing by itself, so it must be much the better.
        worthwhile = spared > 3 * max((aim.worth for aim in self.aims()), default=0) + 1e-9 and (
            not cost or cost < unit.pp
        )
        return evade if worthwhile and not refusal_of(evade, self.world) else None

    def _stand(self, band: int) -> tuple[float, float]:
        """What its shot would be worth from a band, and what being there would."""
        unit = self.unit
        start, unit.band = unit.band, band
        if (ranges := tuple(range_between(unit, foe) for foe in self.foes)) not in self._stands:
            best = max((self._net(aim) for aim in self.aims() if aim.worth > 0), default=None)
            self._stands[ranges] = best, self._safety()
        offence, safety = self._stands[ranges]
        idle = -IDLE - EACH_BAND * min(apart(unit, foe) for foe in self.foes)
        unit.band = start
        return idle if offence is None else offence, safety

    def _safety(self) -> float:
        return -2 * self.leanings.caution * sum(map(self._threat, self.foes)) / max(1, self.friends)

    def _threat(self, foe: Combatant) -> float:
        key = foe.id, range_between(foe, self.unit), self.unit.moved
        if key not in self._threats:
            names = product(_working(foe), ENEMY_PP)
            fires = (Fire(unit=foe.name, target=self.unit.name, weapon=name, up_to=pp) for name, pp in names)
            aims = (self._aim(foe, self.unit, fire) for fire in fires)
            self._threats[key] = max([0, *(aim.worth - ENEMY_PRICE * aim.pp for aim in aims)])
        return self._threats[key]

    def _net(self, aim: Aim) -> float:
        return aim.worth - self.pp_price * aim.pp

    def aims(self) -> Iterator[Aim]:
        for foe in self.foes:
            key = foe.id, range_between(self.unit, foe)
            if key not in self._aims:
                self._aims[key] = list(self._aims_at(foe))
            yield from self._aims[key]

    def _aims_at(self, foe: Combatant) -> Iterator[Aim]:
        """It never spends its last pp, which would beat it."""
        unit, names = self.unit, _working(self.unit)
        for name in names:
            fire = Fire(unit=unit.name, target=foe.name, weapon=name if len(unit.weapon_names) > 1 else "")
            for each in fire.at_each_power(self.world)[:MOST_PP]:
                if (aim := self._aim(unit, foe, each)).pp < unit.pp or not aim.pp:
                    yield aim

    def _aim(self, firer: Combatant, target: Combatant, fire: Fire) -> Aim:
        options, shot = self.world.options, fire.shot(firer)
        chance = chance_to_hit(options, firer, target, shot)
        worth = chance and 1 - (1 - chance * worth_of_a_hit(options, firer, target, shot)) ** shot.weapon.throws
        return Aim(worth, price(firer, shot.pp) if firer.is_mech else 0, chance, fire)

    def _pp_price(self) -> float:
        """What one more pp would add to the best shot that it could keep up for the rest of the fight."""
        aims = [aim for aim in self.aims() if aim.pp and aim.worth]
        if not aims:
            return LEAST_PP_PRICE
        work = WORK * self.leanings.thrift * len(self.foes) / max(1, self.friends)
        life = min(PATIENCE, max(1, self.friends) / (sum(map(self._threat, self.foes)) + 1e-9))
        kept_up = [aim for aim in aims if min(life, work / aim.worth) * aim.pp <= self.unit.pp]
        dearest = DEAREST_PP * max(aim.worth / aim.pp for aim in aims)
        if not kept_up:
            return dearest
        usual = max(kept_up, key=lambda aim: aim.worth)
        gains = ((aim.worth - usual.worth) / (aim.pp - usual.pp) for aim in aims if aim.pp > usual.pp)
        return max(LEAST_PP_PRICE, min(dearest, 0.99 * max(gains, default=0)))  # a hit is better soon than late


def _working(unit: Combatant) -> list[str]:
    return sorted({weapon.name for slot, weapon in enumerate(unit.sheet.arms) if not unusable(unit, slot)})
