"""Countdowns, and the reactor meltdown at their end."""

from typing import ClassVar, Literal

from scramline.chance import Amount, Total
from scramline.game import Event, Sight
from scramline.lancer.model.equipment import Skill
from scramline.lancer.model.shots import Hit, Term
from scramline.lancer.model.state import Mech, Play
from scramline.lancer.rules.checks import check, save
from scramline.lancer.rules.combat.areas import caught_in, standing_around
from scramline.lancer.rules.conditions import EXPOSED, gain
from scramline.lancer.rules.damage import deal_damage
from scramline.lancer.triggers.dispatch import announce, change, consult
from scramline.lancer.triggers.kinds import AfterMeltdown, BeforePilotDeath, BlastQuery

BURST = 2
BLAST = Amount(4, 6)
COUNTDOWN = Total(
    title="Meltdown countdown",
    deed="gets its countdown from the GM's die",
    amount=Amount(1),
    by_gm=True,
    reveals="countdown",
)

Caught = tuple[str, ...] | Literal["by position"] | None  # what the line said, if anything


class CountdownStarted(Event, frozen=True, tag="CountdownStarted"):
    turns: int
    can_retry: bool = False
    veiled = "{unit}'s reactor is going to melt down."
    reveals = "countdown"
    tone = "grave"

    def words(self, sight: Sight) -> str:
        when = "at the end of its next turn" if self.turns == 1 else f"after {self.turns} of its turns"
        hope = ", unless it passes a retry of the Engineering check" if self.can_retry else ": nothing can stop it"
        return f"{self.unit}'s reactor will melt down {when}{hope}."


class CountdownTicked(Event, frozen=True, tag="CountdownTicked"):
    turns: int
    reveals = "countdown"
    tone = "grave"

    def words(self, sight: Sight) -> str:
        last = ": the reactor melts down at the end of this turn" if not self.turns else ""
        return f"{self.unit}'s countdown stands at {self.turns}{last}."


class CountdownStopped(Event, frozen=True, tag="CountdownStopped"):
    says = veiled = "{unit} stops the countdown."
    tone = "good"


class OtherCountdownRuns(Event, frozen=True, tag="OtherCountdownRuns"):
    says = "{unit}'s other countdown cannot be retried, and runs on."
    reveals = "countdown"
    tone = "grave"


class MeltedDown(Event, frozen=True, tag="MeltedDown"):
    says = veiled = "{unit}'s reactor melts down. The mech is gone, and leaves no wreck."
    tone = "grave"


class KilledAboard(Event, frozen=True, tag="KilledAboard"):
    says = veiled = "{unit}'s pilot is aboard, and dies."
    tone = "grave"


class CaughtInBlast(Event, frozen=True, tag="CaughtInBlast"):
    says = veiled = "{unit} is caught in the blast."
    argument: ClassVar[str] = "caught"  # the command's argument that would have named the unit


class NobodyCaught(Event, frozen=True, tag="NobodyCaught"):
    says = veiled = "Nobody is caught in the blast."


def start_countdown(play: Play, mech: Mech, turns: int, can_retry: bool = False) -> None:
    """Of two countdowns of one kind only the earlier matters."""
    if can_retry:
        mech.retry_countdown = turns if mech.retry_countdown is None else min(turns, mech.retry_countdown)
    else:
        mech.fixed_countdown = turns if mech.fixed_countdown is None else min(turns, mech.fixed_countdown)
    play.tell(CountdownStarted(mech.name, turns, can_retry))


def roll_countdown(play: Play, mech: Mech) -> None:
    start_countdown(play, mech, play.roll(mech, COUNTDOWN), can_retry=True)


def tick_countdowns(play: Play, mech: Mech) -> None:
    if mech.retry_countdown:
        mech.retry_countdown -= 1
    if mech.fixed_countdown:
        mech.fixed_countdown -= 1
    if (turns := mech.countdown) is not None:
        play.tell(CountdownTicked(mech.name, turns))


def retry(play: Play, mech: Mech) -> None:
    if check(play, mech, "engineering"):
        mech.retry_countdown = None
        play.tell(CountdownStopped(mech.name))
        gain(play, mech, EXPOSED)
        if mech.fixed_countdown is not None:
            play.tell(OtherCountdownRuns(mech.name))


def melt_down(play: Play, mech: Mech, caught: Caught = None) -> None:
    blast = Term(BLAST, play.world.options.blast_type)
    for rule, other in consult(play, BlastQuery(mech)):
        rule.sign(play, mech, f"makes the blast {other}")
        blast = other
    mech.fate, mech.hp, mech.retry_countdown, mech.fixed_countdown = "melted down", 0, None, None
    if play.world.active == mech.id:
        play.world.close_turn()
    play.tell(MeltedDown(mech.name))
    if mech.pilot_status == "aboard" and not change(play, BeforePilotDeath(mech)).averted:
        mech.pilot_status = "dead"
        play.tell(KilledAboard(mech.name))
    play.then(_blast, mech, blast, caught)
    announce(play, AfterMeltdown(mech))


def _blast(play: Play, mech: Mech, blast: Term, caught: Caught) -> None:
    if isinstance(caught, tuple):
        victims = [unit for unit in standing_around(play, mech) if unit.name in caught]
    else:
        victims = caught_in(play, mech, BURST, "the blast", "caught", ask=caught is None)
    for victim in victims:
        play.tell(CaughtInBlast(victim.name))
    if victims:
        play.then(erupt, mech, tuple(unit.id for unit in victims), blast, "agility")
    else:
        play.tell(NobodyCaught(mech.name))


def erupt(play: Play, mech: Mech, victims: tuple[int, ...], blast: Term, skill: Skill, ap: bool = False) -> None:
    """One damage roll, and for each victim a save that halves it. Ruling: the Save Target is the erupting mech's."""
    amount = play.roll(mech, Total(title="Blast damage", deed=f"erupts for {blast}", amount=blast.amount))
    for victim in victims:
        play.then(_save_for_half, play.world.by_id(victim), mech, Hit(((blast.type, amount),), ap), skill)


def _save_for_half(play: Play, victim: Mech, source: Mech, hit: Hit, skill: Skill) -> None:
    if not victim.destroyed:
        deal_damage(play, victim, Hit(hit.parts, hit.ap, halved=save(play, victim, skill, source)), source)
