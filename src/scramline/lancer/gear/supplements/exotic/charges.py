"""Exotic grenades, mines and one-shot guns."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from scramline.game import Choice, Refusal
from scramline.grid import Cell
from scramline.lancer.effects.playing import WrittenRule
from scramline.lancer.gear.auras import is_character
from scramline.lancer.gear.doing import do
from scramline.lancer.gear.laying import MineLayer
from scramline.lancer.map.attacks import objects, patterns
from scramline.lancer.map.attacks.layouts import Layout
from scramline.lancer.map.attacks.reach import Pattern
from scramline.lancer.map.bodies import body_of, hostile, is_revealed
from scramline.lancer.map.ground import ground_of
from scramline.lancer.map.movement.pushes import push
from scramline.lancer.model.equipment import FIGURE, Counter
from scramline.lancer.model.shots import Hit, Shot, read_damage
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import CONDITIONS
from scramline.lancer.rules.actions import reaction_refusals, take_reaction
from scramline.lancer.rules.checks import save
from scramline.lancer.rules.combat.areas import caught_in, distance
from scramline.lancer.rules.combat.attacks import attack
from scramline.lancer.rules.combat.weapons import is_jammed, to_hit
from scramline.lancer.rules.conditions import clear, immunity
from scramline.lancer.rules.harm import take_hit
from scramline.lancer.rules.items.drones import drones_of, roles_of
from scramline.lancer.rules.items.marks import is_marked, put_mark, remove_mark
from scramline.lancer.rules.structure import wreck
from scramline.lancer.triggers import kinds as k
from scramline.lancer.triggers.dispatch import announce, within_touch
from scramline.lancer.triggers.rules import Aim, GearRule, agrees, on


class AdvancedCharges(MineLayer):
    """A Blast 1 grenade gives enemies Lock On, and 1d6 energy unless they save on Systems. Its mine waits for its
    reaction, when a unit comes or starts beside it: 2d6 explosive, halved by an Agility save.
    """

    ids = ("ms_pattern_c_advanced_charges",)
    effects = (
        "on use at unit within 5 blast 1 if target hostile: target save systems damage 1d6 energy; target gain lock on",
    )
    mine: ClassVar = {"remote": True}
    usually = "ask"

    @on(k.TurnStart, to="any")
    def lurk(self, play: Play, owner: Mech, start: k.TurnStart) -> None:
        self.feel(play, owner, start)

    def trips(self, play: Play, owner: Mech, unit: Mech) -> bool:
        if not is_revealed(play.world, unit) or any(reaction_refusals(play.world, owner, self.name)):
            return False
        question, foe = f"react, to set off the mine beside {unit.name}", hostile(owner, unit)
        if wanted := agrees(play, owner, self, question, default=foe, risky=not foe):
            take_reaction(play, owner, self.name)
        return wanted

    def blast(self, play: Play, owner: Mech, cause: Mech, caught: Sequence[Mech], cells: frozenset[Cell]) -> None:
        do(play, self, owner, "save agility damage 2d6 explosive half", *caught)


class Quickfoam(MineLayer):
    """Its grenade Bolsters an ally and clears a condition, or Impairs and Slows an enemy for a turn. Its mine gives its
    side Overshield of 4 and Grit and clears their burn, and Immobilizes enemies.
    """

    ids = ("ms_quickfoam_charges",)
    effects = (
        "on use at unit within 5 if target hostile: target gain impaired slowed turns 1",
        "on use at unit within 5 if target allied: target gain bolstered turns 1",
    )
    by_hand = "attacks on the foam, which has 10 HP and Evasion 5: `clear immobilized` when it breaks"

    @on(k.AfterUse)
    def patch(self, play: Play, owner: Mech, use: k.AfterUse) -> None:
        for ally in (unit for unit in use.targets if not hostile(owner, unit)):
            if held := tuple({s.name: s for s in ally.statuses if s.name in CONDITIONS and s.source in ("", "tech")}):
                title = f"{self.name}: clear which condition?"
                clear(play, ally, play.choose(Choice(unit=ally.name, title=title, options=held, default=held[:1])))

    def blast(self, play: Play, owner: Mech, cause: Mech, caught: Sequence[Mech], cells: frozenset[Cell]) -> None:
        friends = [unit for unit in caught if is_character(unit) and not hostile(owner, unit)]
        do(play, self, owner, "overshield 4 and grit", *friends)
        do(play, self, owner, "clear burn", *(unit for unit in friends if unit.burn))
        do(play, self, owner, "gain immobilized", *(u for u in caught if is_character(u) and hostile(owner, u)))


class Fusebox(GearRule):
    """A box that arms as the round ends, and then blows up if it is harmed: in Burst 3, 2d6 explosive that an Agility
    save halves, and all are pushed out.
    """

    ids = ("ms_exo_markeys_fusebox",)
    deployed: ClassVar = {name: {"kind": "object"} for name in ("Markey’s Fusebox", "Markey's Fusebox")}

    @on(k.RoundEnd)
    def arm(self, play: Play, owner: Mech, end: k.RoundEnd) -> None:
        roles = roles_of(self.item, self.item.deployables[0])
        for role, box in drones_of(play.world, owner).items():
            if role in roles and box.present and not box.destroyed:
                put_mark(play, box, owner, self, name="armed")

    @on(k.AfterDamage, to="ally")
    def explode(self, play: Play, owner: Mech, harmed: k.AfterDamage) -> None:
        if not is_marked(box := harmed.target, owner, self, "armed"):
            return
        remove_mark(play, box, owner, self, "armed")
        self.sign(play, owner, "blows up")
        caught = [unit for unit in caught_in(play, box, 3, self.name, among=is_character) if unit is not box]
        do(play, self, owner, "save agility damage 2d6 explosive half", *caught)
        for unit in caught:
            origin = (box.at,) if play.world.map and box.at else ()
            play.then(push, unit, 4 - (distance(play.world, box, unit) or 1), owner, origin)
        box.present, box.at = False, None


class Snapdragon(WrittenRule):
    """Once between Full Repairs, a Seeking attack at Range 15: 2d6+2 explosive, Reliable 4."""

    ids = ("ms_exo_snapdragon_launcher",)
    counters: ClassVar = (Counter(name="Snapdragon", start=1, max=1),)
    effects = ('spend 1 "Snapdragon", on use: mark this turn',)
    aims = {"": Aim("enemy", "range 15", indirect=True)}  # noqa: RUF012
    by_hand = "what talents add to a Heavy Launcher"

    def use_refusals(self, world: LancerWorld, owner: Mech, use: k.AfterUse) -> Iterator[Refusal]:
        yield from super().use_refusals(world, owner, use)
        if is_jammed(owner, self.name):
            yield Refusal(f"{owner.name} is Jammed")

    @on(k.AfterUse)
    def launch(self, play: Play, mech: Mech, use: k.AfterUse) -> None:
        damage = read_damage("2d6+2 explosive")
        shot = Shot(name=self.name, kind="ranged", modifiers=to_hit(mech), damage=damage, reliable=4, seeking=True)
        for target in use.targets:
            play.then(attack, mech, shot, (target.id,))


class LinAc(WrittenRule):
    """Once between Full Repairs, for Core Power and a whole turn: Line 30 levels all under Size 5, and deals 14
    irreducible energy, halved by an Agility save. A unit at 7 HP on its last structure is gone. It is then Stunned.
    """

    ids = ("ms_miniaturized_linac_coherent_beam_cannon",)
    counters: ClassVar = (Counter(name="LinAc", start=1, max=1),)
    effects = ('spend 1 "LinAc", on use: gain stunned turns 1 start',)
    order = 1

    def use_refusals(self, world: LancerWorld, owner: Mech, use: k.AfterUse) -> Iterator[Refusal]:
        yield from super().use_refusals(world, owner, use)
        if not owner.core_power:
            yield Refusal(f"{owner.name} has no Core Power to spend")
        if world.active == owner.id and set(world.actions.taken) - {"Move", "Boost"}:
            yield Refusal(f"{self.name} fires only in a turn with no other action but a move or a Boost")

    @on(k.AfterUse)
    def fire(self, play: Play, mech: Mech, use: k.AfterUse) -> None:
        mech.core_power = False
        announce(play, k.AfterCorePower(mech))
        for cell in sorted(use.area):
            if (thing := objects.thing_at(play.world, cell)) and thing.body.size < 5:
                play.then(objects.damage, mech, cell, Hit((("energy", FIGURE),), irreducible=True))
        play.then(self._sweep, mech, use)

    def _sweep(self, play: Play, mech: Mech, use: k.AfterUse) -> None:
        """What has been levelled shields nobody."""
        caught = list(use.targets)
        if use.area:
            layout = Layout(Pattern("line", 30), use.area, body_of(ground_of(play.world), mech))
            caught = within_touch(play, k.TargetQuery(mech, mech), patterns.caught(play.world, layout))
        for unit in caught:
            play.then(self._sear, mech, unit)

    def _sear(self, play: Play, mech: Mech, unit: Mech) -> None:
        frail = unit.hp <= 7 and unit.structure == 1 and not immunity(play, unit, "energy")
        if frail or (not is_character(unit) and unit.sheet.size < 5):
            wreck(play, unit)
            unit.at = None  # it leaves no wreck
        else:
            passed = save(play, unit, "agility", mech)
            take_hit(play, unit, Hit((("energy", 14),), halved=passed, dealer=mech.id, irreducible=True))
