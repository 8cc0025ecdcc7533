"""Maintenance windows, and the Mechanical throw."""

from collections.abc import Iterable, Iterator

from scramline.chance import Modifier, Sum, Throw
from scramline.game import Command, Event, Play, Refusal, Risk, Sight, only_changes
from scramline.traveller.sheet import level
from scramline.traveller.state import DAY, Combatant, Fight
from scramline.traveller.words import counted, span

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
def note_hit(play: Play[Fight], mech: Combatant) -> None:
    mech.was_hit = True


def miss_open_window(play: Play[Fight], mech: Combatant) -> None:
    if mech.maintenance_due and not mech.destroyed:
        mech.maintenance_due = False
        _miss(play, mech, 1)


def open_window_if_hit(play: Play[Fight], mech: Combatant) -> None:
    if mech.destroyed:
        mech.maintenance_due = False
    elif mech.was_hit and not mech.stored:
        mech.since_window = 0
        _open_windows(play, mech, 1, after_hit=True)
    mech.was_hit = False


def age(play: Play[Fight], mech: Combatant, seconds: int) -> None:
    mech.next_try_in = max(0, mech.next_try_in - seconds)
    if in_service(mech):
        weeks, mech.since_window = divmod(mech.since_window + seconds, WEEK)
        if weeks:
            _open_windows(play, mech, weeks)


def _open_windows(play: Play[Fight], mech: Combatant, count: int, after_hit: bool = False) -> None:
    if overtaken := count - 1 + mech.maintenance_due:
        _miss(play, mech, overtaken)
    mech.maintenance_due = True
    play.tell(MaintenanceDue(mech.name, after_hit))


def _miss(play: Play[Fight], mech: Combatant, windows: int) -> None:
    mech.missed_maintenance += windows
    play.tell(WindowsMissed(mech.name, windows, mech.missed_maintenance))


class Maintain(Command[Fight], frozen=True, kw_only=True):
    """Throw Mechanical 8+ for maintenance: once in an open window, or once a day to clear a penalty."""

    verb = "maintain"

    @classmethod
    def offered(cls, world: Fight, unit: Combatant) -> bool:
        return unit.is_mech and not (world.fighting or unit.destroyed)

    @classmethod
    def barred(cls, world: Fight, unit: Combatant) -> Iterator[Refusal]:
        yield from unit.not_a_mech()
        yield from unit.unfit()
        yield from world.no_time()
        if unit.maintenance_due:
            return
        if not unit.missed_maintenance:
            yield Refusal(f"{unit.name} is not due for maintenance, and has no penalty to clear")
        elif unit.next_try_in:
            yield Refusal(f"{unit.name} has had its try for the day: the next is in {span(unit.next_try_in)}")

    def apply(self, play: Play[Fight]) -> None:
        mech = play.world.unit(self.unit)
        if play.roll(mech, mechanical(mech, "Maintenance", "throws for maintenance")):
            mech.missed_maintenance = mech.small_arms = mech.next_try_in = 0
            mech.maintenance_due = False
            play.tell(Maintained(mech.name))
        else:
            mech.next_try_in = DAY
            miss_open_window(play, mech)

    def risks(self, world: Fight) -> Iterable[Risk]:
        return [Risk("to pass", lambda event: isinstance(event, Maintained))]
