"""Talents for melee weapons: Duelist, Executioner and Hunter."""

from collections.abc import Iterator, Mapping

from msgspec import structs

from scramline.chance import Modifier
from scramline.game import Choice, Refusal
from scramline.grid.shapes import line
from scramline.lancer.effects.playing import written
from scramline.lancer.gear.core.talents.common import (
    Talent,
    count,
    count_of,
    foes_of,
    in_own_turn,
    made_with,
    reach,
    ready,
)
from scramline.lancer.map.attacks import objects
from scramline.lancer.map.bodies import body_of
from scramline.lancer.map.movement.moves import begin, can_go
from scramline.lancer.map.movement.planning import route_of
from scramline.lancer.map.movement.routes import Order
from scramline.lancer.map.placing import pick_cell
from scramline.lancer.model.dice import Die
from scramline.lancer.model.equipment import Counter, ItemAction, Weapon
from scramline.lancer.model.shots import Hit
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.actions import cost_refusals, take_reaction
from scramline.lancer.rules.areas import caught_in, distance
from scramline.lancer.rules.attacks import attack
from scramline.lancer.rules.marks import THIS_TURN, is_marked, put_mark, remove_mark
from scramline.lancer.rules.weapons import Extras, armed, brawl_shot, can_ram, fire
from scramline.lancer.triggers.kinds import (
    AfterAttack,
    AfterCrit,
    AfterHit,
    AfterMiss,
    AfterUse,
    BeforeAttackDamage,
    BeforeDamage,
    ExemptionQuery,
    RefusalQuery,
    TurnEnd,
)
from scramline.lancer.triggers.rules import Aim, on, preference

BLADEMASTER_DICE = Counter(name="Blademaster Dice", max=3, resets="fight")

written(
    "+1 Accuracy on its turn's first attack with a Main melee weapon.",
    "once a turn, on attack if main and melee and acting: accuracy 1",
    ids=("t_duelist",),
    rank=1,
)


class Blademaster(Talent):
    """Once a round a Main melee hit earns a die, up to 3. Dice buy a Parry, a Deflect on 5+, a Feint or a Trip."""

    ids = ("t_duelist",)
    rank = 2
    usually = "ask"
    counters = (BLADEMASTER_DICE,)
    automatic = ("Parry", "Deflect")
    effects = (
        'once a round, on hit if main and melee and not counter "Blademaster Dice" 3: counter "Blademaster Dice"',
        'spend 1 "Blademaster Dice", on use "Feint" at unit within 1: target mark "Feint" your turns 1 start',
        'spend 1 "Blademaster Dice", on use "Trip" at unit within 1: target save agility gain prone; '
        'target mark "Trip" this turn',
    )

    @on(ExemptionQuery)
    def slip(self, mech: Mech, query: ExemptionQuery) -> bool:
        mark = {"engagement": "Feint", "reactions": "Feint", "space": "Trip"}.get(query.to)
        return bool(mark and query.source and is_marked(query.source, mech, self, mark))

    @on(BeforeAttackDamage)
    def ward(self, play: Play, mech: Mech, landing: BeforeDamage) -> BeforeDamage:
        hit, kind = landing.hit, landing.shot and landing.shot.kind
        name, dice = "Parry" if kind == "melee" else "Deflect", count_of(mech, BLADEMASTER_DICE)
        if kind == "tech" or not dice or hit.irreducible or hit.resisted_by or mech.has("shredded"):
            return landing
        if not self.can_react(play, mech, name):
            return landing
        ways = ["1 die", "2 dice", "3 dice"][: 1 if kind == "melee" else dice]
        if not (way := self.which(play, mech, f"{name} {hit}, to halve it", ways)):
            return landing
        spent = ways.index(way) + 1
        count(play, mech, BLADEMASTER_DICE, -spent)
        take_reaction(play, mech, name)
        die = Die(title=name, deed="tries to Deflect", needs=5, verdicts=("no use", "deflected"))
        if kind == "ranged" and not sum(play.roll(mech, die) for _ in range(spent)):
            return landing
        return structs.replace(landing, hit=structs.replace(hit, resisted_by=name))


class Unstoppable(Talent):
    """Once a round in its turn, a melee hit may spend a Blademaster Die on a free Ram or Grapple of that target."""

    ids = ("t_duelist",)
    rank = 3
    usually = "ask"
    script_accepts = False

    @on(AfterHit)
    def follow(self, play: Play, mech: Mech, hit: AfterHit) -> None:
        target = hit.target
        if hit.shot.kind != "melee" or self.has_acted(mech) or not count_of(mech, BLADEMASTER_DICE):
            return
        if target.destroyed or not in_own_turn(play, mech) or (distance(play.world, mech, target) or 0) > 1:
            return
        ways = ["Ram", "Grapple"] if can_ram(mech, target) else ["Grapple"]
        if way := self.which(play, mech, f"spend a die to follow up on {target.name}", ways):
            self.note_acted(play, mech)
            count(play, mech, BLADEMASTER_DICE, -1)
            play.then(attack, mech, brawl_shot(mech, way), (target.id,))


written(
    "Once a round, a hit with a Heavy or Superheavy melee weapon swings at another enemy in Threat, for half damage.",
    "once a round, may, on hit if melee and heavy or superheavy: one other enemy within threat attack half",
    ids=("t_executioner",),
    rank=1,
    usually="always",
)


class WideArcCleave(Talent):
    """A round's first critical hit with such a weapon deals 3 kinetic to any others in Threat, and to solids."""

    ids = ("t_executioner",)
    rank = 2

    @on(AfterCrit)
    def cleave(self, play: Play, mech: Mech, crit: AfterCrit) -> None:
        is_big = any(made_with(mech, crit.shot, "melee", size) for size in ("heavy", "superheavy"))
        if not is_big or self.has_acted(mech):
            return
        self.note_acted(play, mech)
        self.sign(play, mech, "cleaves")
        threat = armed(mech, crit.shot.name).threat
        near = caught_in(play, mech, threat, self.name, among=lambda unit: unit is not crit.target)
        self.do(play, mech, "damage 3 kinetic", *self.chosen_of(play, mech, "who takes 3 kinetic", near))
        if (ground := play.world.map) and mech.at:
            cells = filter(ground.__contains__, sorted(ground.grid.within(body_of(ground, mech).cells, threat)))
            things = {thing.name: cell for cell in cells if (thing := objects.thing_at(play.world, cell))}
            title = f"{self.name}: what else takes 3 kinetic?"
            choice = Choice(unit=mech.name, title=title, options=tuple(things), default=(), many=True)
            for name in play.choose_many(choice) if things else ():
                play.then(objects.damage, mech, things[name], Hit().plus("kinetic", 3))


class NoEscape(Talent):
    """Once a round, a melee attack that misses is rolled again at another enemy in Threat."""

    ids = ("t_executioner",)
    rank = 3
    usually = "always"

    @on(AfterMiss)
    def swing_on(self, play: Play, mech: Mech, miss: AfterMiss) -> None:
        shot = miss.shot
        if shot.kind != "melee" or self.has_acted(mech) or preference(mech, self) == "never":
            return
        weapon = armed(mech, shot.name) if shot.weapon else Weapon(name=shot.name)
        others = (unit for unit in foes_of(play, mech) if unit is not miss.target)
        others = (unit for unit in others if shot.name != "Ram" or can_ram(mech, unit))
        target = self.pick(play, mech, f"whom, within {weapon.threat}", others, weapon.threat)
        if target and self.takes(play, mech, f"roll the attack again at {target.name}"):
            self.sign(play, mech, f"turns the miss on {target.name}")
            edges = (Modifier(weapon.accuracy, weapon.name),) if weapon.accuracy else ()
            own = tuple(term for term in shot.damage if not term.bonus)  # gear adds its bonuses afresh
            again = structs.replace(shot, edges=edges, damage=own, notes=(), spread=False)
            play.then(attack, mech, again, (target.id,))


class Lunge(Talent):
    """Once a round, `use` it at an enemy to fly up to 3 straight at it, freely, before an Auxiliary melee attack."""

    ids = ("t_hunter",)
    rank = 1
    actions = (ItemAction(name="Lunge", activation="free", frequency="1/round"),)
    aims: Mapping[str, Aim] = {"Lunge": Aim("enemy")}

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if not ready(owner, "auxiliary", "melee"):
            yield Refusal(f"{owner.name} has no Auxiliary melee weapon that is ready")
        if any(cost_refusals(world, owner, "quick", "Skirmish")) and any(
            cost_refusals(world, owner, "full", "Barrage")
        ):
            yield Refusal(f"{owner.name} has no attack left to Lunge with")
        if not can_go(owner, "Lunge"):
            yield Refusal(f"{owner.name} cannot make an extra move now")

    @on(AfterUse)
    def leap(self, play: Play, mech: Mech, use: AfterUse) -> None:
        world, goal = play.world, use.targets[0].at
        put_mark(play, mech, mech, self, THIS_TURN, "Lunging")
        if not (world.map and mech.at and goal):
            self.do(play, mech, "fly 3 freely", mech)
            return
        order = Order(name="Lunge", spaces=3, gait="fly", granted=("fly", "ignore engagement", "ignore reactions"))
        path = line(world.map.grid, mech.at, goal)[:3]
        cells = [cell for cell in reversed(path) if route_of(world, mech, structs.replace(order, to=cell))]
        if cell := pick_cell(play, mech, f"Where does {mech.name}'s Lunge end?", cells):
            play.then(begin, mech, structs.replace(order, to=cell))

    @on(RefusalQuery)
    def insist(self, mech: Mech, query: RefusalQuery) -> str | None:
        waits = is_marked(mech, mech, self, "Lunging") and query.cost not in ("free", "reaction")
        allowed = ("Skirmish", "Barrage", "Overcharge")
        return "has Lunged, and must now attack" if waits and query.action not in allowed else None

    @on(AfterAttack)
    def land(self, play: Play, mech: Mech, attack: AfterAttack) -> None:
        remove_mark(play, mech, mech, self, "Lunging")


class KnifeJuggler(Talent):
    """Its Auxiliary melee weapons are Thrown 5, and what it has thrown comes back as its turn ends."""

    ids = ("t_hunter",)
    rank = 2
    effects = ('always if auxiliary and melee: tag "Thrown 5"',)

    @on(TurnEnd)
    def catch(self, play: Play, mech: Mech, end: TurnEnd) -> None:
        if mech.dropped:
            self.sign(play, mech, f"brings back its {' and '.join(name for name, _ in mech.dropped)}")
            mech.dropped = ()


class DisdainfulBlade(Talent):
    """Once a round, a melee hit is followed by a free throw of an Auxiliary melee weapon, with no bonus damage."""

    ids = ("t_hunter",)
    rank = 3
    usually = "ask"

    @on(AfterHit)
    def throw(self, play: Play, mech: Mech, hit: AfterHit) -> None:
        if hit.shot.kind != "melee" or self.has_acted(mech) or not foes_of(play, mech):
            return
        knives = {weapon.name: reach(weapon) for weapon in ready(mech, "auxiliary", "melee")}
        if not (name := self.which(play, mech, "throw which weapon", list(knives))):
            return
        foes = sorted(foes_of(play, mech), key=lambda unit: unit is not hit.target)
        if target := self.pick(play, mech, f"at whom, within {knives[name]}", foes, knives[name]):
            self.note_acted(play, mech)
            self.sign(play, mech, f"throws its {name}")
            play.then(fire, mech, name, (target.id,), Extras(secondary=True))
