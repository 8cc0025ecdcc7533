"""One unit's view of its enemies: what it could do to each, and what each could do to it."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import structs

from scramline.game import Command
from scramline.lancer.commands.combat.tech import LockOn
from scramline.lancer.commands.items.systems import CorePower
from scramline.lancer.map.bodies import hostile
from scramline.lancer.model.state import LancerWorld, Mech
from scramline.lancer.rules.combat.areas import distance
from scramline.lancer.tactics import worth
from scramline.lancer.tactics.appraisal import TARGET, USER, Appraisal, Change, StandIn, appraise, as_target, as_user
from scramline.lancer.tactics.means import Means, others_of, weapons_of
from scramline.tactics.tempers import Leanings

SCARCITY = 0.6  # the worth of a use that could be kept for later
LONG_LIFE, DESPERATE = 6, 0.05  # turns, and the least share of its thrift that it keeps
EXPOSURE, USUAL_HIT = 2.0, 1.5  # each times the damage to expect in a round
OTHERS_HEAT = 0.4  # an enemy can keep its own heat down
WHOLE_SHOTS = 0.3  # its other weapons help too
TRIAL_GAP = 6
MOST_FOES = 10  # the nearest, so that a turn costs no more in a larger fight
ENGAGED = frozenset(("engaged",))


class Foe:
    def __init__(self, situation: "Situation", unit: Mech) -> None:
        self.unit, self.stand_in, self.situation = unit, as_target(unit), situation
        weapons = [] if unit.stunned or unit.part_of is not None else weapons_of(unit)
        ranked = sorted(((self._damage(means, ""), means) for means in weapons), key=lambda pair: -pair[0])
        self.threats = ranked[:2]  # the damage to expect of each weapon of its Barrage
        self.danger = sum(damage for damage, _ in self.threats) * max(1, unit.sheet.activations)
        self.priority = worth.priority(unit, self.danger)
        self.speed = 0 if unit.has("immobilized") else unit.sheet.speed
        self._past: dict[str, float] = {}

    def _damage(self, means: Means, cover: str) -> float:
        seen = self.situation
        return seen.appraisal(means, StandIn(self.unit.sheet), seen.as_target, cover).target.mean_damage

    def past(self, cover: str) -> float:
        """The share of its fire that gets past this cover."""
        if not (cover and self.threats and self.threats[0][0] and self.threats[0][1].minds_cover):
            return 1
        if cover not in self._past:
            self._past[cover] = min(1, self._damage(self.threats[0][1], cover) / self.threats[0][0])
        return self._past[cover]


class Blow(NamedTuple):
    """One means, used on one unit."""

    worth: float
    means: Means
    target: Mech | None
    appraisal: Appraisal


class Situation:
    def __init__(self, world: LancerWorld, mech: Mech, leanings: Leanings) -> None:
        self.world, self.mech, self.leanings = world, mech, leanings
        self.as_user, self.as_target = as_user(mech), StandIn(mech.sheet)
        standing = [unit for unit in world.units if unit.present and not unit.destroyed and not unit.extracted]
        standing = [unit for unit in standing if unit.sheet.kind != "objective" and (unit.at or not world.map)]
        self.allies = [unit for unit in standing if unit is not mech and not hostile(mech, unit) and not unit.beaten]
        enemies = [unit for unit in standing if hostile(mech, unit) and not unit.beaten]
        if world.map or len(enemies) > MOST_FOES:
            enemies.sort(key=lambda unit: (distance(world, mech, unit) or 0, unit.toughness))
        self.foes = [Foe(self, unit) for unit in enemies[:MOST_FOES]]
        incoming = self.share * sum(foe.danger for foe in self.foes)
        # What it saves is worth less if it may not live to spend it.
        self.thrift = leanings.thrift * max(DESPERATE, min(1, mech.toughness[0] / (LONG_LIFE * incoming + 1)) ** 2)
        # Overheating may well leave it Exposed, which matters unless the next hit would destroy it anyway.
        doomed = mech.exposed or mech.toughness[0] <= USUAL_HIT * incoming
        self.exposure = 0 if doomed else EXPOSURE * leanings.caution * incoming
        self.targets = [foe for foe in self.foes if not foe.unit.has("hidden")]
        self.weapons, others = weapons_of(mech), others_of(mech)
        self.attacks = self.weapons + [means for means in others if means.at == "enemy"]
        self.aids = [means for means in others if means.at != "enemy"]
        self._blows: dict[tuple[Means, Foe, str, bool], Blow] = {}

    @cached_property
    def share(self) -> float:
        """Of an enemy's fire, how much to expect to draw."""
        return float((1 + len(self.allies)) ** -0.7)

    def appraisal(self, means: Means, user: StandIn, target: StandIn, cover: str = "") -> Appraisal:
        form = _in_cover(means.form, cover) if cover else means.form
        return appraise(self.world.options, (form,), user, target, min(means.reach, TRIAL_GAP))

    def blow(self, means: Means, foe: Foe, cover: str = "", engaged: bool = False) -> Blow:
        """With no map, the unit's statuses say whether it is Engaged."""
        if (cover or engaged) and not means.minds_cover:
            cover, engaged = "", False
        if (found := self._blows.get((means, foe, cover, engaged))) is None:
            user = self.as_user
            if (self.world.map or not means.minds_cover) and engaged != bool(user.statuses & ENGAGED):
                user = user._replace(statuses=user.statuses | ENGAGED if engaged else user.statuses - ENGAGED)
            appraisal = self.appraisal(means, user, foe.stand_in, cover)
            gain = self.harm(foe.unit, appraisal, foe.danger) * foe.priority
            if not means.weapon and not self._has_marked(foe.unit):
                gain += self._lasting(means, appraisal, foe)
            if isinstance(means.form, LockOn) and gain:
                gain = max(gain, self._lock_on(foe))
            found = Blow(gain - self.price(means, appraisal), means, foe.unit, appraisal)
            self._blows[means, foe, cover, engaged] = found
        return found

    def _has_marked(self, unit: Mech) -> bool:
        return any(mark.by == self.mech.id for mark in unit.marks)

    def _lasting(self, means: Means, alone: Appraisal, foe: Foe) -> float:
        """What an item's lasting effect is worth: how it changes the unit's best shot, and the enemy's shot back."""
        if not (starts := max(alone.user.marked, alone.target.marked)):
            return 0
        options, gain = self.world.options, 0.0
        if best := self._best_shot(foe):
            gap = min(best.means.reach, TRIAL_GAP)
            after = appraise(options, (means.form, best.means.form), self.as_user, foe.stand_in, gap).target
            gain += after.mean_damage - alone.target.mean_damage - best.appraisal.target.mean_damage
        for damage, weapon in foe.threats[:1]:
            back = structs.replace(weapon.form, unit=TARGET, targets=(USER,))
            gap = min(weapon.reach, TRIAL_GAP)
            after = appraise(options, (means.form, back), self.as_user, StandIn(foe.unit.sheet), gap).user
            gain += self.share * (damage + alone.user.mean_damage - after.mean_damage)
        if isinstance(means.form, CorePower):
            return worth.MARK + worth.FIGHT_TURNS * gain
        # An NPC's tricks are there to be used, though two stand-ins cannot show what one does for its friends.
        return gain + (worth.MARK * starts if self.mech.is_npc else 0)

    def _best_shot(self, foe: Foe) -> Blow | None:
        return max((self.blow(means, foe) for means in self.weapons), key=lambda blow: blow.worth, default=None)

    def _lock_on(self, foe: Foe) -> float:
        """What it would add to the unit's own best shot."""
        if not (best := self._best_shot(foe)):
            return 0
        locked = foe.stand_in._replace(statuses=foe.stand_in.statuses | {"lock on"})
        better = self.appraisal(best.means, self.as_user, locked)
        return foe.priority * (
            self.harm(foe.unit, better, foe.danger) - self.harm(foe.unit, best.appraisal, foe.danger)
        )

    def harm(self, unit: Mech, appraisal: Appraisal, danger: float = worth.USUAL_DANGER) -> float:
        change = appraisal.target
        heat = OTHERS_HEAT * worth.heat_harm(unit, change)
        return worth.harm_to(unit, change, danger) + heat + self._overshoot(unit, change)

    def _overshoot(self, unit: Mech, change: Change) -> float:
        """Only for a unit that fights alone, against an enemy whose HP it knows."""
        if self.allies or unit.secret or not (change.damage and self.weapons and hostile(self.mech, unit)):
            return 0
        shots = (self.appraisal(means, self.as_user, StandIn(unit.sheet)).target for means in self.weapons)
        return WHOLE_SHOTS * worth.overshoot(unit, change, max(shots, key=lambda shot: shot.mean_damage).damage)

    def price(self, means: Means, appraisal: Appraisal) -> float:
        """What it costs its user."""
        scarcity = self.thrift * SCARCITY if means.scarce else 0
        return worth.harm_to(self.mech, appraisal.user) + self.heat_price(appraisal.user) + scarcity

    def heat_price(self, change: Change, more: float = 0) -> float:
        """Of heat to the unit itself, when it is to take `more` anyway."""
        room = self.mech.sheet.heat_cap - self.mech.heat - more
        overheats = sum(chance for amount, chance in change.heat if amount > room >= 0)
        return self.thrift * worth.heat_harm(self.mech, change, more) + overheats * self.exposure

    def aid(self, means: Means, ally: Mech | None) -> Blow:
        """Gear that is used on a friend, or on nobody."""
        appraisal = self.appraisal(means, self.as_user, StandIn((ally or self.mech).sheet))
        gain = self._lasting(means, appraisal, self.foes[0]) if self.foes and not ally else 0
        if ally:
            change = appraisal.target
            marked = 0 if self._has_marked(ally) else worth.MARK * change.marked
            gain += marked - worth.harm_to(ally, change) - worth.heat_harm(ally, change)
        return Blow(gain - self.price(means, appraisal), means, ally, appraisal)


@lru_cache(maxsize=4096)
def _in_cover(form: Command[LancerWorld], cover: str) -> Command[LancerWorld]:
    return structs.replace(form, cover=cover)
