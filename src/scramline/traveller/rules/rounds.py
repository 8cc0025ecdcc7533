"""A round is simultaneous: everyone moves, everyone fires, and only then do hits take effect."""

from collections.abc import Iterable

from scramline.game import Event, Play, Risk, Sight, only_changes
from scramline.traveller.model.state import ROUND, Combatant, Phase, TravellerWorld
from scramline.traveller.model.words import counted
from scramline.traveller.rules.cautions import Setback, TravellerCommand
from scramline.traveller.rules.clock import pass_time
from scramline.traveller.rules.damage import Exploded, PilotHit, take_damage
from scramline.traveller.rules.maintenance import neglect_for_a_fight, open_window_if_hit
from scramline.traveller.rules.power import Knockout
from scramline.traveller.rules.wounds import Collapsed, recover, take_wounds


class FightBegan(Setback, frozen=True, tag="FightBegan"):
    says = "A fight begins."

    def foretold(self) -> str:
        return "start a fight"


class RoundEnded(Event, frozen=True, tag="RoundEnded"):
    round: int
    says = "Round {round} ends."


class FightEnded(Event, frozen=True, tag="FightEnded"):
    rounds: int

    def words(self, sight: Sight) -> str:
        return f"The fight is over after {counted(self.rounds, 'round')}."


def enter(play: Play[TravellerWorld], phase: Phase) -> None:
    """The first move, evasion or shot opens a fight."""
    world = play.world
    if not world.fighting:
        play.tell(FightBegan(""))
        for mech in world.mechs():
            play.then(neglect_for_a_fight, mech)
    if world.phase != "fire":  # a forced move does not reopen movement
        world.phase = phase


def end_round(play: Play[TravellerWorld]) -> None:
    world = play.world
    if world.holding_fire:
        from scramline.traveller.tactics.auto import fire_held  # the tactics import the rules

        play.then(fire_held)
        play.then(end_round)
        return
    world.hatch_tries = ()
    if not world.fighting:
        return
    world.phase = "new round"
    play.then(_count_round, world)
    for unit in world.units:
        unit.moved, unit.fired = "", False
        play.then(_take_hits, unit)


def end_open_round(play: Play[TravellerWorld]) -> None:
    if play.world.round_open or play.world.hatch_tries:
        end_round(play)


@only_changes("round")
def _count_round(play: Play[TravellerWorld], world: TravellerWorld) -> None:
    play.tell(RoundEnded("", world.round))
    world.round += 1


def _take_hits(play: Play[TravellerWorld], unit: Combatant) -> None:
    for hit in unit.pending if unit.present else ():
        play.then(take_damage if hit.facing else take_wounds, unit, hit)
    unit.pending = ()


def _end_fight(play: Play[TravellerWorld]) -> None:
    world = play.world
    if not world.fighting:
        return
    rounds, world.round, world.phase = world.round - 1, 1, "between fights"
    play.tell(FightEnded("", rounds))
    pass_time(play, rounds * ROUND)
    for unit in world.units:
        unit.touching, unit.hits_scored = None, 0
        play.then(recover, unit)
        if unit.is_mech:
            play.then(open_window_if_hit, unit)


def _risks_to(unit: Combatant) -> Iterable[Risk]:
    name = unit.name

    def befalls(label: str, kind: type[Event]) -> Risk:
        return Risk(label, lambda event: isinstance(event, kind) and event.unit == name)

    if not unit.beaten:
        yield befalls(f"to leave {name} beaten", Knockout)
    if unit.is_mech:
        yield befalls(f"to hit {name}'s pilot", PilotHit)
        yield befalls(f"to destroy {name}", Exploded)
    else:
        yield Risk(f"to kill {name}", lambda event: event == Collapsed(name, "dead"))


class EndRound(TravellerCommand, frozen=True, kw_only=True):
    """End the round. Its hits take effect, unit by unit in table order."""

    verb = "end round"
    ends_moment = True
    subject = "none"
    gm_only = True
    asks_first = False  # the hits have landed already, and its risks say what they may do

    @classmethod
    def offered(cls, world: TravellerWorld, unit: None) -> bool:
        return world.fighting or bool(world.hatch_tries)

    def apply(self, play: Play[TravellerWorld]) -> None:
        end_round(play)

    def risks(self, world: TravellerWorld) -> Iterable[Risk]:
        return [risk for unit in world.present() if unit.pending for risk in _risks_to(unit)]


class EndFight(TravellerCommand, frozen=True, kw_only=True):
    """End the fight and its open round. The lightly wounded recover, and a mech that was hit is due for maintenance."""

    verb = "end fight"
    ends_moment = True
    subject = "none"
    gm_only = True
    restores = True

    @classmethod
    def offered(cls, world: TravellerWorld, unit: None) -> bool:
        return world.fighting

    def apply(self, play: Play[TravellerWorld]) -> None:
        end_open_round(play)
        play.then(_end_fight)
