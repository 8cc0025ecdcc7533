"""Orator, whose id in the official data starts as a frame's does."""

from collections.abc import Iterator, Mapping

from scramline.game import Refusal
from scramline.lancer.gear.core.talents.common import Talent, better_of_two, choose, clear_imposed, is_imposed
from scramline.lancer.map.bodies import hostile
from scramline.lancer.map.movement.mobility import BOOST
from scramline.lancer.model.equipment import Counter, ItemAction
from scramline.lancer.model.state import LancerWorld, Mech, Play
from scramline.lancer.model.statuses import CONDITIONS
from scramline.lancer.rules.actions import TECH, take_reaction
from scramline.lancer.rules.checks import CHECK_TARGET, check, throw
from scramline.lancer.rules.combat.overwatch import OVERWATCH
from scramline.lancer.rules.combat.weapons import BLOWS
from scramline.lancer.rules.items.counters import find_counter, set_counter
from scramline.lancer.rules.items.item_state import Switch
from scramline.lancer.rules.items.marks import is_marked, put_mark, remove_mark, unmark_all
from scramline.lancer.triggers.kinds import (
    After,
    AfterAction,
    AfterAttack,
    AfterFailedSave,
    AfterPassedSave,
    AfterStatusEnd,
    AfterUse,
    BeforeAttack,
    BeforeAttackResult,
    BeforeLeaving,
    RefusalQuery,
    TargetQuery,
    TurnEnd,
)
from scramline.lancer.triggers.rules import Aim, on

DIE = "Orator Die"
RHETORIC = "Convincing Rhetoric"


class ConvincingRhetoric(Talent):
    """Once a round, it reacts to its own or an ally's Scan: that one enemy is Impaired until it passes a Systems check
    as its turn ends."""

    ids = ("mf_orator",)
    rank = 1
    outlives = True
    usually = "always"
    automatic = (RHETORIC,)

    @on(AfterAction, to="any")
    def address(self, play: Play, mech: Mech, action: AfterAction) -> None:
        for foe in action.targets if action.action == "Scan" and not hostile(mech, action.target) else ():
            if not (hostile(mech, foe) and self.can_react(play, mech, RHETORIC)):
                continue
            if self.accepts(play, mech, f"react, to Impair {foe.name}"):
                unmark_all(play, mech, self, "Swayed")
                self.sign(play, mech, f"sways {foe.name}")
                put_mark(play, foe, mech, self, name="Swayed", status="impaired")
                take_reaction(play, mech, RHETORIC, once_a_round=True)

    @on(AfterStatusEnd, to="enemy")
    def insist(self, play: Play, mech: Mech, end: AfterStatusEnd) -> None:
        if end.name == "impaired" and is_marked(end.target, mech, self, "Swayed"):
            put_mark(play, end.target, mech, self, name="Swayed", status="impaired")

    @on(TurnEnd, to="enemy")
    def shake_off(self, play: Play, mech: Mech, end: TurnEnd) -> None:
        if is_marked(end.target, mech, self, "Swayed") and check(play, end.target, "systems"):
            remove_mark(play, end.target, mech, self, "Swayed")


class VoiceOfReason(Talent):
    """Starts with 1 die, and gains one, up to 3, for a turn with no attack or forced save. Once a round: 1 lets an ally
    check off a condition; 2 make the next attack on an enemy roll twice; 2 keep an enemy's allies from aiming
    their gear at it, until its next turn ends."""

    ids = ("mf_orator",)
    rank = 2
    by_hand = "what a doubting enemy would gain from its allies' auras, areas and reactions"
    counters = (Counter(name=DIE, start=1, max=3, resets="fight"),)
    actions = tuple(ItemAction(name=name, activation="free") for name in ("Encourage", "Investigate", "Cast Doubt"))
    aims: Mapping[str, Aim] = {"Encourage": Aim("ally")}
    effects = (
        f'spend 2 "{DIE}", on use "Investigate" at enemy: target mark "Investigated"',
        f'spend 2 "{DIE}", on use "Cast Doubt" at enemy: target mark "Doubting" turns 1',
    )
    forceful = Switch("has used force", turns=0)

    def use_refusals(self, world: LancerWorld, owner: Mech, use: AfterUse) -> Iterator[Refusal]:
        yield from super().use_refusals(world, owner, use)
        if self.has_acted(owner):
            yield Refusal(f"{owner.name} spends its dice once in a round")
        if use.action == "Encourage" and not find_counter(owner, DIE)[1]:
            yield Refusal(f"{owner.name} has no {DIE}")
        if use.action == "Encourage" and not all(map(_afflictions, use.targets)):
            yield Refusal("that ally has no condition that another has caused")

    @on(AfterUse)
    def speak(self, play: Play, mech: Mech, use: AfterUse) -> None:
        self.note_acted(play, mech)
        for ally in use.targets if use.action == "Encourage" else ():
            set_counter(play, mech, DIE, find_counter(mech, DIE)[1] - 1)
            if names := _afflictions(ally):
                name = choose(play, ally, "Which condition does it try to end?", names) if names[1:] else names[0]
                if throw(play, ally, "systems", "check", CHECK_TARGET, accuracy=1):
                    clear_imposed(play, ally, name)

    @on(BeforeAttackResult, to="enemy")
    def expose(self, play: Play, mech: Mech, rolled: BeforeAttackResult) -> BeforeAttackResult:
        foe = rolled.target
        if not (rolled.source and is_marked(foe, mech, self, "Investigated")) or hostile(mech, rolled.source):
            return rolled
        remove_mark(play, foe, mech, self, "Investigated")
        self.sign(play, mech, "has the attack rolled twice")
        return better_of_two(play, rolled)

    @on(RefusalQuery, to="enemy")
    def doubt(self, mech: Mech, query: RefusalQuery) -> str | None:
        doubts = query.cost == "allied tech" and is_marked(query.target, mech, self, "Doubting")
        return "doubts its allies, and takes no help from them" if doubts else None

    @on(TargetQuery, to="enemy")
    def shun(self, mech: Mech, query: TargetQuery) -> str | None:
        foe, source = query.target, query.source
        helps = query.aimed and query.kind == "effect" and source and source is not foe and not hostile(source, foe)
        return f"{foe.name} doubts its allies" if helps and is_marked(foe, mech, self, "Doubting") else None

    @on(AfterAttack, AfterFailedSave, AfterPassedSave, by="self")
    def note_force(self, play: Play, mech: Mech, deed: After) -> None:
        if isinstance(deed, AfterAttack) or hostile(mech, deed.target):
            self.forceful.turn_on(play, mech)

    @on(TurnEnd)
    def gather(self, play: Play, mech: Mech, end: TurnEnd) -> None:
        if not self.forceful.is_on(mech) and (dice := find_counter(mech, DIE)[1]) < 3:
            set_counter(play, mech, DIE, dice + 1)


def _afflictions(unit: Mech) -> list[str]:
    return sorted({status.name for status in unit.statuses if status.name in CONDITIONS and is_imposed(unit, status)})


class TheMarch(Talent):
    """Starts with 2 dice. For 3, an enemy cannot move, attack or use tech until its next turn ends; once for each."""

    ids = ("mf_orator",)
    rank = 3
    by_hand = "keeping a demoralized enemy from the other systems that force saves"
    counters = (Counter(name=DIE, start=2, max=3, resets="fight"),)
    actions = (ItemAction(name="Demoralize", activation="free"),)
    effects = (
        f'spend 3 "{DIE}", on use "Demoralize" at enemy only if target not marked "Unmoved": '
        'target mark "Demoralized" turns 1; target mark "Unmoved"',
    )

    @on(RefusalQuery, to="enemy")
    def freeze(self, mech: Mech, query: RefusalQuery) -> str | None:
        barred = query.cost in ("move", *TECH) or query.action in (BOOST, "Skirmish", "Barrage", OVERWATCH, *BLOWS)
        return "is demoralized" if barred and is_marked(query.target, mech, self, "Demoralized") else None

    @on(BeforeLeaving, to="enemy")
    def root(self, play: Play, mech: Mech, leaving: BeforeLeaving) -> BeforeLeaving:
        stays = leaving.voluntary and is_marked(leaving.target, mech, self, "Demoralized")
        return leaving.avert() if stays else leaving

    @on(BeforeAttack, by="enemy")
    def stay_hand(self, play: Play, mech: Mech, attack: BeforeAttack) -> BeforeAttack:
        return attack.avert() if attack.source and is_marked(attack.source, mech, self, "Demoralized") else attack
