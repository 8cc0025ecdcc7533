"""Power points: what things cost, and the meter that takes hourly costs."""

from fractions import Fraction

from scramline.game import Event, Play, Sight
from scramline.traveller.model.sheet import Options
from scramline.traveller.model.state import HOUR, Combatant, TravellerWorld


class Knockout(Event, frozen=True):
    """Whatever leaves a unit beaten."""

    tone = "grave"


class PowerSpent(Event, frozen=True):
    cost: int
    left: int
    purpose: str
    doubled: bool = False
    reveals = "pp"

    def words(self, sight: Sight) -> str:
        doubled = ", doubled by the damaged plant" * self.doubled
        return f"{self.unit} spends {self.cost} pp on {self.purpose}{doubled}: {self.left} left."


class RanDry(Knockout, frozen=True):
    says = veiled = "{unit} is out of power."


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
    cost, mech.meter = divmod(drawn(mech, play.world.options, seconds, travel, moving), HOUR)
    if cost:
        _take(play, mech, cost, "travel and life support" if moving else "life support")
        if not mech.pp:
            mech.meter = 0


def _take(play: Play[TravellerWorld], mech: Combatant, cost: int, purpose: str) -> None:
    if cost := min(cost, mech.pp):
        mech.pp -= cost
        play.tell(PowerSpent(mech.name, cost, mech.pp, purpose, doubled=bool(mech.power_hits)))
        if not mech.pp:
            play.tell(RanDry(mech.name))
