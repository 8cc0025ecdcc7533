"""The damage table, and what each of its results does to a mech at the end of the round."""

from collections.abc import Callable

from scramline.chance import Pool, Roll, Sum, Working
from scramline.game import Event, Play, Sight, only_changes
from scramline.traveller.model.state import DISABLED, Combatant, Hit, TravellerWorld
from scramline.traveller.rules.power import Knockout, RanDry
from scramline.traveller.rules.wounds import AtRandom, Wounds, wound

TABLE = {
    "front": ("breach", "visor", "gun", "gun", "lights", "motor"),
    "side": ("breach", "gun", "motor", "motor", "fuel", "power"),
    "rear": ("breach", "fuel", "hatch", "power", "motor", "breach"),
}
OPEN_TO_SMALL_ARMS = ("gun", "visor", "lights")
LIMBS = ("left arm", "right arm", "left leg", "right leg")


class DamageTable(Roll[str], frozen=True, kw_only=True):
    """Read as the result; "" for one that small arms cannot inflict."""

    title: str = "Damage table"
    facing: str
    small_arms: bool = False

    @property
    def pool(self) -> Pool[int]:
        return Sum(1)

    def reading(self, score: int) -> str:
        result = TABLE[self.facing][score - 1]
        return "" if self.small_arms and result not in OPEN_TO_SMALL_ARMS else result

    def working(self, score: int) -> Working:
        result = TABLE[self.facing][score - 1].capitalize()
        return Working(verdict=result if self.reading(score) else f"{result}, which small arms cannot harm")


class OnATwo(Roll[bool], frozen=True, kw_only=True):
    verdicts: tuple[str, str]

    @property
    def pool(self) -> Pool[int]:
        return Sum(2)

    def reading(self, score: int) -> bool:
        return score == 2

    def working(self, score: int) -> Working:
        return Working(total=score, verdict=self.verdicts[self.reading(score)])


PILOT_THROW = OnATwo(
    title="Breach: is the pilot hit?",
    deed="throws for the pilot, hit on a 2",
    stakes="Hit on a 2",
    verdicts=("safe", "hit"),
)
PLANT_THROW = OnATwo(
    title="Power: does the plant explode?",
    deed="throws for the plant, which explodes on a 2",
    stakes="It explodes on a 2",
    verdicts=("it holds", "it explodes"),
)
LIMB = AtRandom(title="Motor: which limb?", deed="rolls for the limb", among=LIMBS)


class Damage(Event, frozen=True, tag="Damage"):
    tone = "bad"
    veiled = "{unit} is damaged."


class Breached(Damage, frozen=True, tag="Breached"):
    breaches: int
    says = "{unit}'s armour is breached: life support costs {breaches} pp an hour more until it is patched."


class PilotHit(Event, frozen=True, tag="PilotHit"):
    """For odds: the throw has told the log already."""


class FuelLost(Damage, frozen=True, tag="FuelLost"):
    lost: int
    left: int
    reveals = "pp"
    says = "{unit}'s tank is hit and loses {lost} pp: {left} left."


class TankWrecked(Knockout, frozen=True, tag="TankWrecked"):
    says = "{unit}'s tank is hit a third time: it is unpowered, and cannot be refuelled until that is repaired."
    veiled = RanDry.veiled


class WeaponDamaged(Damage, frozen=True, tag="WeaponDamaged"):
    weapon: str
    says = "{unit}'s {weapon} is damaged: its wounds are halved."


class WeaponDisabled(Damage, frozen=True, tag="WeaponDisabled"):
    weapon: str
    says = "{unit}'s {weapon} is disabled."


class Disarmed(Knockout, frozen=True, tag="Disarmed"):
    says = veiled = "{unit} has no weapon left, and is beaten."


class HatchJammed(Damage, frozen=True, tag="HatchJammed"):
    says = "{unit}'s hatch jams: getting out takes Mechanical 8+."


class LightsOut(Damage, frozen=True, tag="LightsOut"):
    says = "{unit}'s lights are shot out: without night vision, darkness slows it and spoils its aim."


class MotorHit(Damage, frozen=True, tag="MotorHit"):
    limb: str
    stopped: bool = False

    def words(self, sight: Sight) -> str:
        effect = "it cannot move or evade until one is repaired" if self.stopped else "its speed is halved"
        return f"{self.unit}'s {self.limb} motor is damaged: {effect}."


class PlantDamaged(Damage, frozen=True, tag="PlantDamaged"):
    says = "{unit}'s powerplant is damaged: every pp cost is doubled."


class PlantDisabled(Knockout, frozen=True, tag="PlantDisabled"):
    says = "{unit}'s powerplant is disabled: it is unpowered."
    veiled = RanDry.veiled


class Exploded(Knockout, frozen=True, tag="Exploded"):
    pilot_killed: bool = False
    veiled = "{unit} is destroyed."

    def words(self, sight: Sight) -> str:
        return f"{self.unit} is destroyed" + (", and its pilot is dead." if self.pilot_killed else ".")


class VisorBroken(Damage, frozen=True, tag="VisorBroken"):
    says = "{unit}'s visor is broken: -2 to hit."


class VisorHoled(Event, frozen=True, tag="VisorHoled"):
    says = "{unit}'s visor is broken already, so the hit is a Breach."


class NothingLeftToBreak(Event, frozen=True, tag="NothingLeftToBreak"):
    result: str
    says = "Another {result} hit does nothing more to {unit}."


def table_for(hit: Hit, target: str = "") -> DamageTable:
    return DamageTable(other=target, facing=hit.facing, small_arms=hit.small_arms, brief=hit.facing.capitalize())


def take_damage(play: Play[TravellerWorld], mech: Combatant, hit: Hit) -> None:
    if mech.destroyed:
        return
    match result := play.read(table_for(hit), hit.faces):
        case "breach":
            _breach(play, mech, hit)
        case "visor":
            play.then(_visor, mech, hit)
        case _ if result:
            play.then(EFFECTS[result], mech)


def _counts(play: Play[TravellerWorld], mech: Combatant, result: str) -> bool:
    """Add a hit, unless it is beyond the last that the table lists."""
    if mech.hits(result) >= mech.last_hit(result):
        play.tell(NothingLeftToBreak(mech.name, result.capitalize()))
        return False
    setattr(mech, f"{result}_hits", mech.hits(result) + 1)
    return True


def _breach(play: Play[TravellerWorld], mech: Combatant, hit: Hit) -> None:
    play.then(_crack_armour, mech)
    play.then(_endanger_pilot, mech, hit.dice, hit.halved)


@only_changes("breach_hits")
def _crack_armour(play: Play[TravellerWorld], mech: Combatant) -> None:
    mech.breach_hits += 1
    play.tell(Breached(mech.name, mech.breach_hits))


def _endanger_pilot(play: Play[TravellerWorld], mech: Combatant, dice: int, halved: bool) -> None:
    if mech.aboard and not mech.dead and play.roll(mech, PILOT_THROW):
        play.tell(PilotHit(mech.name))
        play.then(_hit_pilot, mech, dice, halved)


def _hit_pilot(play: Play[TravellerWorld], mech: Combatant, dice: int, halved: bool) -> None:
    roll = Wounds(title="The pilot's wounds", deed="rolls the pilot's wounds", dice=dice, halvings=2 if halved else 1)
    play.then(wound, mech, min(play.roll(mech, roll), sum(mech.sheet.unwounded)))


def _fuel(play: Play[TravellerWorld], mech: Combatant) -> None:
    if not _counts(play, mech, "fuel"):
        return
    if mech.fuel_hits == mech.last_hit("fuel"):
        mech.pp = 0
        play.tell(TankWrecked(mech.name))
        return
    before, mech.pp = mech.pp, mech.pp // 2
    play.tell(FuelLost(mech.name, before - mech.pp, mech.pp))
    if before and not mech.pp:
        play.tell(RanDry(mech.name))


def _gun(play: Play[TravellerWorld], mech: Combatant) -> None:
    if _counts(play, mech, "gun"):
        damage = WeaponDamaged if mech.gun_hits % DISABLED else WeaponDisabled
        play.tell(damage(mech.name, mech.last_weapon_hit))
        if mech.gun_hits == mech.last_hit("gun"):
            play.tell(Disarmed(mech.name))


@only_changes("hatch_hits")
def _hatch(play: Play[TravellerWorld], mech: Combatant) -> None:
    if _counts(play, mech, "hatch"):
        play.tell(HatchJammed(mech.name))


@only_changes("lights_hits")
def _lights(play: Play[TravellerWorld], mech: Combatant) -> None:
    if _counts(play, mech, "lights"):
        play.tell(LightsOut(mech.name))


@only_changes("motor_hits")
def _motor(play: Play[TravellerWorld], mech: Combatant) -> None:
    if _counts(play, mech, "motor"):
        play.tell(MotorHit(mech.name, LIMBS[play.roll(mech, LIMB)], stopped=mech.motor_hits == mech.last_hit("motor")))


def _power(play: Play[TravellerWorld], mech: Combatant) -> None:
    if not _counts(play, mech, "power"):
        return
    if mech.power_hits == 1:
        play.tell(PlantDamaged(mech.name))
        return
    play.tell(PlantDisabled(mech.name))
    if play.roll(mech, PLANT_THROW):
        mech.destroyed = True
        if mech.aboard:  # Ruling: nobody lives through a catastrophic failure.
            mech.body = (0, 0, 0)
        play.tell(Exploded(mech.name, pilot_killed=mech.aboard))


def _visor(play: Play[TravellerWorld], mech: Combatant, hit: Hit) -> None:
    if mech.visor_hits:  # Ruling: even from small arms.
        play.tell(VisorHoled(mech.name))
        _breach(play, mech, hit)
    else:
        mech.visor_hits = 1
        play.tell(VisorBroken(mech.name))


EFFECTS: dict[str, Callable[[Play[TravellerWorld], Combatant], None]] = {
    "fuel": _fuel, "gun": _gun, "hatch": _hatch, "lights": _lights, "motor": _motor, "power": _power,
}  # fmt: skip
