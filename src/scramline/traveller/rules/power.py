"""Power points: what things cost, and the meter that takes hourly costs."""

from fractions import Fraction

from scramline.game import Event, Play, Sight
from scramline.traveller.model.sheet import Options
from scramline.traveller.model.state import HOUR, Combatant, TravellerWorld
from scramline.traveller.model.words import span
from scramline.traveller.rules.cautions import Setback


class Knockout(Setback, frozen=True, tag="Knockout"):
    """Whatever leaves a unit beaten."""

    tone = "grave"


class PowerSpent(Event, frozen=True, tag="PowerSpent"):
    cost: int
    left: int
    purpose: str
    doubled: bool = False
    reveals = "pp"

    def words(self, sight: Sight) -> str:
        doubled = ", doubled by the damaged plant" if self.doubled else ""
        return f"{self.unit} spends {self.cost} pp on {self.purpose}{doubled}: {self.left} left."


class RanDry(Knockout, frozen=True, tag="RanDry"):
    after: int = 0  # the seconds that the tank lasted, if hourly costs emptied it
    says = veiled = "{unit} is out of power."
    reveals = "pp"

    def foretold(self) -> str:
        return f"run out of power after {span(self.after)}" if self.after else "run out of power, and so be beaten"


def price(mech: Combatant, pp: int) -> int:
    """What so many pp really take from the tank."""
    return pp * 2 if mech.power_hits else pp


def affordable(mech: Combatant) -> int:
    """The most pp that it can put to use."""
    return mech.pp // price(mech, 1)


def spend(play: Play[TravellerWorld], mech: Combatant, pp: int, purpose: str) -> None:
    _take(play, mech, price(mech, pp), purpose)


def life_support(mech: Combatant, options: Options) -> int:
    """In pp an hour, before any doubling."""
    return 1 + mech.breach_hits + options.climate if mech.aboard and not mech.stored else 0


def hourly(mech: Combatant, options: Options, travel: int = 0) -> int:
    return price(mech, life_support(mech, options) + travel) if mech.powered else 0


def lasts(mech: Combatant, options: Options, travel: int = 0) -> Fraction | None:
    """The seconds until its tank is empty; None if it draws nothing."""
    rate = hourly(mech, options, travel)
    return Fraction(mech.pp * HOUR - mech.meter, rate) if rate else None


def drawn(mech: Combatant, options: Options, seconds: int, travel: int = 0, moving: Fraction | int = 0) -> int:
    """What the meter will have counted after so many seconds, some of them spent moving at `travel` pp an hour."""
    return mech.meter + int(hourly(mech, options) * (seconds - moving) + hourly(mech, options, travel) * moving)


def run_meter(play: Play[TravellerWorld], mech: Combatant, seconds: int, travel: int, moving: Fraction | int) -> None:
    options = play.world.options
    cost, meter = divmod(drawn(mech, options, seconds, travel, moving), HOUR)
    emptied_after = _seconds_to_empty(mech, options, travel, moving) if cost >= mech.pp > 0 else 0
    mech.meter = meter
    if cost:
        _take(play, mech, cost, "travel and life support" if moving else "life support", emptied_after)
        if not mech.pp:
            mech.meter = 0


def _seconds_to_empty(mech: Combatant, options: Options, travel: int, moving: Fraction | int) -> int:
    """Of a tank that does not outlast the time on the road and the wait that follows it."""
    on_the_road, waiting = hourly(mech, options, travel), hourly(mech, options)
    in_tank = mech.pp * HOUR - mech.meter
    if in_tank <= on_the_road * moving:
        return in_tank // on_the_road
    return int(moving + (in_tank - on_the_road * moving) / waiting)


def _take(play: Play[TravellerWorld], mech: Combatant, cost: int, purpose: str, emptied_after: int = 0) -> None:
    if cost := min(cost, mech.pp):
        mech.pp -= cost
        play.tell(PowerSpent(mech.name, cost, mech.pp, purpose, doubled=bool(mech.power_hits)))
        if not mech.pp:
            play.tell(RanDry(mech.name, emptied_after))
