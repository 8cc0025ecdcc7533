"""What the buttons warn of. Commands that return the very same risks share the work, hence the caches."""

from functools import lru_cache

from scramline.game import Event, Risk
from scramline.lancer.rules.combat.attacks import Struck
from scramline.lancer.rules.damage import Damaged
from scramline.lancer.rules.heat import Overheated
from scramline.lancer.rules.meltdown import CountdownStarted
from scramline.lancer.rules.structure import StructureLost, Wrecked


@lru_cache(maxsize=1024)
def chance_of(label: str, kind: type[Event], unit: str) -> Risk:
    return Risk(label, lambda event: isinstance(event, kind) and event.unit == unit)


@lru_cache(maxsize=1024)
def heat_risks(unit: str) -> tuple[Risk, ...]:
    return (
        chance_of("to overheat", Overheated, unit),
        chance_of("to start a meltdown", CountdownStarted, unit),
        chance_of("to be destroyed", Wrecked, unit),
    )


@lru_cache(maxsize=1024)
def damage_risks(unit: str) -> tuple[Risk, ...]:
    return (chance_of("to lose structure", StructureLost, unit), chance_of("to be destroyed", Wrecked, unit))


@lru_cache(maxsize=1024)
def attack_risks(unit: str, aimed: tuple[str, ...]) -> tuple[Risk, ...]:
    return (
        chance_of("to hit", Struck, unit),
        Risk("damage expected", lambda e: e.amount if isinstance(e, Damaged) and e.unit in aimed else 0, mean=True),
        Risk("to cost it structure", lambda e: isinstance(e, StructureLost) and e.unit in aimed),
        Risk("to destroy it", lambda e: isinstance(e, Wrecked) and e.unit in aimed),
        *(risk._replace(own=True) for risk in heat_risks(unit)[:2]),
    )
