"""What the buttons warn of."""

from scramline.game import Event, Risk
from scramline.lancer.heat import Overheated
from scramline.lancer.meltdown import CountdownStarted
from scramline.lancer.structure import StructureLost, Wrecked


def chance_of(label: str, kind: type[Event], unit: str) -> Risk:
    return Risk(label, lambda event: isinstance(event, kind) and event.unit == unit)


def heat_risks(unit: str) -> list[Risk]:
    return [
        chance_of("to overheat", Overheated, unit),
        chance_of("to start a meltdown", CountdownStarted, unit),
        chance_of("to be destroyed", Wrecked, unit),
    ]


def damage_risks(unit: str) -> list[Risk]:
    return [chance_of("to lose structure", StructureLost, unit), chance_of("to be destroyed", Wrecked, unit)]
