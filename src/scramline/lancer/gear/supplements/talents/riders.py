"""Black Thumb and Iconoclast."""

from collections.abc import Iterator, Mapping

from msgspec import structs

from scramline.game import Refusal
from scramline.lancer.effects.playing import no_effect, written
from scramline.lancer.gear.core.talents.common import (
    THROUGH_ITS_TURN,
    UNTIL_OWNERS_TURN,
    Talent,
    choose,
    clear_imposed,
    count,
    count_of,
    is_imposed,
)
from scramline.lancer.gear.general import Cascade
from scramline.lancer.model.equipment import Counter, Gear, ItemAction
from scramline.lancer.model.sheet import Mobility
from scramline.lancer.model.shots import Hit
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.rules.damage import clear_burn
from scramline.lancer.rules.harm import take_hit
from scramline.lancer.rules.items.item_state import is_spent, mark_spent
from scramline.lancer.rules.items.marks import Timer, is_marked, put_mark, remove_mark
from scramline.lancer.rules.items.uses import actions_of
from scramline.lancer.rules.pilots import dismount
from scramline.lancer.triggers.dispatch import ask_of
from scramline.lancer.triggers.kinds import (
    ActionQuery,
    AfterAction,
    AfterTableResult,
    AfterUse,
    BeforeAction,
    BeforeDamage,
    BeforePush,
    BeforeUse,
    MobilityQuery,
    RefusalQuery,
    ResistanceQuery,
)
from scramline.lancer.triggers.rules import Aim, agrees, on

SHIELD, RODEO, START, END = "Personal shield", "Rodeo", "Black Thumb Rodeo", "End Black Thumb Rodeo"
FIXES = {
    "BT: Extinguish": (),
    "BT: Field Repair": ("slowed", "immobilized"),
    "BT: Rig Vents": ("impaired", "jammed"),
}
SPARK, TRANSMUTING = "Memetic Spark", "Transmuting Spark"
TRANSCENDENCE_DIE = Counter(name="Transcendence Die", start=3, min=1, max=3, resets="fight")


class FleshToMetal(Talent):
    """It can Dismount as a quick action. The pilot then has a shield, which cancels the next damage."""

    ids = ("t_black_thumb",)
    rank = 1
    outlives = True

    def works(self, owner: Mech) -> bool:
        return True

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if use.action == "Black Thumb Dismount":
            yield from map(Refusal, ask_of(world, RefusalQuery(owner, cost="quick", action="Dismount")))
            if owner.pilot_status != "aboard" or not world.pilot_of(owner):
                yield Refusal(f"{owner.name} has no pilot aboard", firm=True)

    @on(AfterUse, AfterAction)
    def climb_out(self, play: Play, mech: Mech, action: AfterUse | AfterAction) -> None:
        if action.action != ("Black Thumb Dismount" if isinstance(action, AfterUse) else "Dismount"):
            return
        if isinstance(action, AfterUse):
            dismount(play, mech)
        if pilot := play.world.pilot_of(mech):
            put_mark(play, pilot, mech, self, name=SHIELD)

    @on(BeforeDamage, to="ally")
    def absorb(self, play: Play, mech: Mech, landing: BeforeDamage) -> BeforeDamage:
        if not is_marked(landing.target, mech, self, SHIELD):
            return landing
        remove_mark(play, landing.target, mech, self, SHIELD)
        self.sign(play, mech, "shield takes the damage, and is gone")
        return landing.avert()


class Rodeo(Talent):
    """As a protocol the pilot rides outside, and can only take three full actions: clear burn and resist it; gain 2
    Overshield and clear Slowed or Immobilized; or clear 2 heat and Impaired or Jammed."""

    ids = ("t_black_thumb",)
    rank = 2
    by_hand = "attacks on the riding pilot, whose lost shield ends the ride; and the turn of an NHP at the controls"

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if use.action in (*FIXES, END) and not is_marked(owner, owner, self, RODEO):
            yield Refusal(f"{use.action} needs a rodeo")
        if use.targets and not self.aim_of(use.action):
            yield Refusal(f"{use.action} is for {owner.name} itself")
        for unit in use.targets:
            if unit.sheet.kind in ("pilot", "drone"):
                yield Refusal(f"{unit.name} is not a mech")

    def aim_of(self, action: str) -> Aim | None:
        is_master = isinstance(self.item, Gear) and self.item.rank == 3
        return Aim("ally or self", "range 1") if is_master and action in FIXES else None

    @on(RefusalQuery)
    def idle(self, mech: Mech, query: RefusalQuery) -> str | None:
        if query.action in (*FIXES, END) or query.cost == "allied tech" or not is_marked(mech, mech, self, RODEO):
            return None
        return "is idling, with its pilot outside"

    @on(ResistanceQuery, to="any")
    def douse(self, mech: Mech, query: ResistanceQuery) -> bool:
        return query.type == "burn" and is_marked(query.target, mech, self, "Doused")

    @on(AfterUse)
    def ride(self, play: Play, mech: Mech, use: AfterUse) -> None:
        unit = (*use.targets, mech)[0]
        if use.action == START:
            put_mark(play, mech, mech, self, name=RODEO)
        elif use.action == END:
            remove_mark(play, mech, mech, self, RODEO)
        elif use.action == "BT: Extinguish":
            clear_burn(play, unit)
            put_mark(play, unit, mech, self, UNTIL_OWNERS_TURN, "Doused")
        elif use.action in FIXES:
            self.do(play, mech, "overshield 2" if use.action == "BT: Field Repair" else "cool 2", unit)
            found = sorted({s.name for s in unit.statuses if s.name in FIXES[use.action] and is_imposed(unit, s)})
            clear_imposed(play, unit, *([choose(play, mech, "Which does it clear?", found)] if found[1:] else found))


written("Those three actions are used `at` itself or an adjacent allied mech.", ids=("t_black_thumb",), rank=3)

no_effect("Its build may have the Unstable NHP, which has its own entry.", ids=("t_iconoclast",), rank=1)


def _nhps(mech: Mech) -> list[Gear]:
    """Those that can cascade, or be allowed to."""
    gear = (item for item in mech.sheet.gear if item.name not in mech.broken)
    nhps = ("ms_iconoclast", "ms_technophile_3")
    return [item for item in gear if (item.ai and not item.no_cascade) or item.id in nhps]


def _is_transcendent(mech: Mech) -> bool:
    has_rank = any(item.id == "t_iconoclast" and item.rank == 3 for item in mech.sheet.gear)
    return has_rank and (mech.has("cascading") or any(mark.name == "Transcendent" for mark in mech.marks))


class UnstableNhp(Talent):
    """Once a round, a spark deals 1 AP energy within 3, and 1 more for each working NHP. It can cascade."""

    ids = ("ms_iconoclast",)
    actions = (ItemAction(name=SPARK, frequency="1/round"),)
    aims: Mapping[str, Aim] = {"": Aim("unit", "range 3")}

    @on(AfterTableResult)
    def strain(self, play: Play, mech: Mech, result: AfterTableResult) -> None:
        if not Cascade.fits(self.item):  # its data lacks the AI tag that its text gives
            Cascade(self.item).test(play, mech, result)

    @on(ActionQuery)
    def stretch(self, mech: Mech, query: ActionQuery) -> ItemAction | None:
        longer = query.action.name == SPARK and _is_transcendent(mech)
        return structs.replace(query.action, range="range 8") if longer else None

    @on(AfterUse)
    def spark(self, play: Play, mech: Mech, use: AfterUse) -> None:
        amount = 1 + len(_nhps(mech)) + 4 * _is_transcendent(mech)
        take_hit(play, use.targets[0], Hit(ap=True, dealer=mech.id).plus("energy", amount))


class Transmutation(Talent):
    """Right after an NHP's action, once a round for each NHP: a free Line 3 deals 2 AP energy to any that it picks."""

    ids = ("t_iconoclast",)
    rank = 2
    aims: Mapping[str, Aim] = {TRANSMUTING: Aim("unit", "line 3")}

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        if not is_marked(owner, owner, self, "Charged"):
            yield Refusal(f"{TRANSMUTING} must follow an NHP's action")

    @on(BeforeAction)
    def lapse(self, play: Play, mech: Mech, action: BeforeAction) -> BeforeAction:
        remove_mark(play, mech, mech, self, "Charged")
        return action

    @on(BeforeUse)
    def charge(self, play: Play, mech: Mech, use: BeforeUse) -> BeforeUse:
        for nhp in _nhps(mech):
            name = f"{nhp.name} spark"
            if any(action.name == use.action for action in actions_of(nhp)) and not is_spent(mech, name, "round"):
                mark_spent(play, mech, name, "round")
                put_mark(play, mech, mech, self, Timer(0), "Charged")
        return use

    @on(AfterUse)
    def arc(self, play: Play, mech: Mech, use: AfterUse) -> None:
        self.do(play, mech, "damage 2 energy ap", *self.chosen_of(play, mech, "who takes 2 energy", use.targets))


class Transcension(Talent):
    """Each third such Line makes it transcendent until its next turn ends, as cascading does: the spark has +4 damage
    and +5 Range, it hovers, and nothing can push it."""

    ids = ("t_iconoclast",)
    rank = 3
    usually = "always"
    counters = (TRANSCENDENCE_DIE,)
    by_hand = "holding its height at 1 space"
    aside = True

    @on(AfterUse)
    def count_down(self, play: Play, mech: Mech, use: AfterUse) -> None:
        if _is_transcendent(mech):
            return
        if count_of(mech, TRANSCENDENCE_DIE) > 1:
            count(play, mech, TRANSCENDENCE_DIE, -1)
        elif agrees(play, mech, self, "become transcendent", default=True):
            count(play, mech, TRANSCENDENCE_DIE, 2)
            put_mark(play, mech, mech, self, THROUGH_ITS_TURN, "Transcendent")
            self.sign(play, mech, "makes it transcendent")

    @on(MobilityQuery)
    def hover(self, mech: Mech, query: MobilityQuery) -> tuple[Mobility, ...]:
        return ("hover",) if _is_transcendent(mech) else ()

    @on(BeforePush)
    def stand_firm(self, play: Play, mech: Mech, force: BeforePush) -> BeforePush:
        if not _is_transcendent(mech):
            return force
        self.sign(play, mech, "keeps it from being moved")
        return force.avert()
