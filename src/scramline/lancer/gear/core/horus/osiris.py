"""The Goblin's NHP."""

from scramline.lancer.gear.core.horus import common as c
from scramline.lancer.gear.core.horus import moving as m
from scramline.lancer.map.bodies import hostile
from scramline.lancer.map.movement.routes import Order
from scramline.lancer.model.equipment import Counter
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.rules.actions import cost_refusals, pay
from scramline.lancer.rules.items.counters import find_counter, set_counter
from scramline.lancer.rules.items.marks import Timer, is_marked, put_mark, remove_mark
from scramline.lancer.triggers import kinds as k
from scramline.lancer.triggers.rules import on

GATE = "Gates passed"


class Osiris(c.Lingering):
    """A tech attack for 2 heat and the next of four Gates, which a rest resets. First: you make its next move.

    Second: Slowed and Impaired. Third: Stunned. Fourth: it is marked Turned, and acts against nobody of your side
    until its next turn ends or your side harms it.
    """

    ids = ("ms_osiris_class_nhp",)
    counters = (Counter(name=GATE, max=3, resets="rest"),)
    by_hand = "a Turned unit's side, for the order of turns and for other gear"

    @c.on_hit("Hurl Into the Duat")
    def hurl(self, play: Play, mech: Mech, target: Mech) -> None:
        passed = find_counter(mech, GATE)[1]
        set_counter(play, mech, GATE, (passed + 1) % 4)
        c.harm(play, mech, target, "2 heat")
        play.then(self._open, mech, target, passed)

    def _open(self, play: Play, mech: Mech, target: Mech, gate: int) -> None:
        if gate in (0, 3):
            put_mark(play, target, mech, self, Timer(1), "Turned" if gate else "First Gate")
            self.sign(play, mech, f"turns {target.name} to its side" if gate else f"takes {target.name}'s next move")
        else:
            c.hack(play, mech, target, *(("slowed", "impaired") if gate == 1 else ("stunned",)))

    @on(k.TurnStart, to="any")
    def walk(self, play: Play, mech: Mech, start: k.TurnStart) -> None:
        unit = start.target
        if not is_marked(unit, mech, self, "First Gate") or unit.stunned or unit.has("immobilized"):
            return
        if not any(cost_refusals(play.world, unit, "move", "Move")):
            pay(play.world, unit, "move", "Move")
            m.steer(play, mech, unit, Order(name=self.name, spaces=unit.stat("speed")))

    @on(k.BeforeAction, to="enemy")
    def stay_hand(self, play: Play, mech: Mech, action: k.BeforeAction) -> k.BeforeAction:
        friendly = action.action in ("Bolster", "Stabilize") or all(hostile(mech, unit) for unit in action.targets)
        if friendly or not is_marked(action.target, mech, self, "Turned"):
            return action
        self.sign(play, mech, f"has {action.target.name} on its side, so the action is not taken")
        return action.avert()

    @on(k.AfterTargeting, k.AfterFailedSave, k.AfterPassedSave, to="enemy")
    def betray(self, play: Play, mech: Mech, event: k.Trigger) -> None:
        if event.source and not hostile(mech, event.source):
            remove_mark(play, event.target, mech, self, "Turned")

    @on(k.BeforeDamage, to="enemy")
    def wound(self, play: Play, mech: Mech, landing: k.BeforeDamage) -> k.BeforeDamage:
        self.betray(play, mech, landing)
        return landing
