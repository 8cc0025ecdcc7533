"""Maintenance windows, and the Mechanical throw."""

from collections.abc import Iterable, Iterator

from scramline.chance import Modifier, Sum, Throw
from scramline.game import Command, Event, Play, Refusal, Risk, Sight, only_changes
from scramline.traveller.model.sheet import level
from scramline.traveller.model.state import DAY, Combatant, TravellerWorld
from scramline.traveller.model.words import counted, span

WEEK = 7 * DAY


class MaintenanceDue(Event, frozen=True):
    after_hit: bool = False
    tone = "bad"

    def words(self, sight: Sight) -> str:
        return f"{self.unit} is due for maintenance, as {'it was hit' if self.after_hit else 'a week has passed'}."


class WindowsMissed(Event, frozen=True):
    windows: int
    penalty: int
    tone = "bad"

    def words(self, sight: Sight) -> str:
        return f"{self.unit} has missed {counted(self.windows, 'maintenance window')}: -{self.penalty} to hit in all."


class Maintained(Event, frozen=True):
    says = "{unit} is in good order, with no penalty."
    tone = "good"


def mechanical(mech: Combatant, title: str, deed: str) -> Throw:
    """Ruling: missed maintenance does not count against it, or neglect could never be made good."""
    skill = mech.sheet.mechanical
    source = "untrained" if skill == "untrained" else "Mechanical"
    return Throw(title=title, deed=deed, dice=Sum(2), target=8, modifiers=(Modifier(level(skill), source),))


def in_service(mech: Combatant) -> bool:
    """Whether weekly windows open for it."""
    return not (mech.stored or mech.destroyed)


def window_in(mech: Combatant) -> int:
    """The seconds until the weekly window."""
    return WEEK - mech.since_window


def would_miss_window(mech: Combatant, seconds: int) -> bool:
    return in_service(mech) and seconds >= window_in(mech) + WEEK * (not mech.maintenance_due)


@only_changes("was_hit")
def note_hit(play: Play[TravellerWorld], mech: Combatant) -> None:
    mech.was_hit = True


def miss_open_window(play: Play[TravellerWorld], mech: Combatant) -> None:
    if mech.maintenance_due and not mech.destroyed:
        mech.maintenance_due = False
        _miss(play, mech, 1)


def open_window_if_hit(play: Play[TravellerWorld], mech: Combatant) -> None:
    if mech.destroyed:
        mech.maintenance_due = False
    elif mech.was_hit and not mech.stored:
        mech.since_window = 0
        _open_windows(play, mech, 1, after_hit=True)
    mech.was_hit = False


def age(play: Play[TravellerWorld], mech: Combatant, seconds: int) -> None:
    mech.next_try_in = max(0, mech.next_try_in - seconds)
    if in_service(mech):
        weeks, mech.since_window = divmod(mech.since_window + seconds, WEEK)
        if weeks:
            _open_windows(play, mech, weeks)


def _open_windows(play: Play[TravellerWorld], mech: Combatant, count: int, after_hit: bool = False) -> None:
    if overtaken := count - 1 + mech.maintenance_due:
        _miss(play, mech, overtaken)
    mech.maintenance_due = True
    play.tell(MaintenanceDue(mech.name, after_hit))


def _miss(play: Play[TravellerWorld], mech: Combatant, windows: int) -> None:
    mech.missed_maintenance += windows
    play.tell(WindowsMissed(mech.name, windows, mech.missed_maintenance))


class Maintain(Command[TravellerWorld], frozen=True, kw_only=True):
    """Throw Mechanical 8+ for maintenance: once in an open window, or once a day to clear a penalty."""

    verb = "maintain"

    @classmethod
    def offered(cls, world: TravellerWorld, unit: Combatant) -> bool:
        return unit.is_mech and not (world.fighting or unit.destroyed)

    @classmethod
    def barred(cls, world: TravellerWorld, unit: Combatant) -> Iterator[Refusal]:
        yield from unit.refusals_of_a_person()
        yield from unit.refusals_to_act()
        yield from world.refusals_to_take_time()
        if unit.maintenance_due:
            return
        if not unit.missed_maintenance:
            yield Refusal(f"{unit.name} is not due for maintenance, and has no penalty to clear")
        elif unit.next_try_in:
            yield Refusal(f"{unit.name} has had its try for the day: the next is in {span(unit.next_try_in)}")

    def apply(self, play: Play[TravellerWorld]) -> None:
        mech = play.world.unit(self.unit)
        if play.roll(mech, mechanical(mech, "Maintenance", "throws for maintenance")):
            mech.missed_maintenance = mech.small_arms = mech.next_try_in = 0
            mech.maintenance_due = False
            play.tell(Maintained(mech.name))
        else:
            mech.next_try_in = DAY
            miss_open_window(play, mech)

    def risks(self, world: TravellerWorld) -> Iterable[Risk]:
        return [Risk("to pass", lambda event: isinstance(event, Maintained))]
