"""Tables for tests, with no server."""

from playing import scenario

from scramline.table import Caller
from scramline.table.play import commands
from scramline.table.seats import seating
from scramline.table.store.records import SeatRequest

LANCER = {
    "Atlas": {"max_hp": 10, "heat_cap": 6, "engineering": 2, "weapons": [{"name": "Rifle", "damage": "1d6 kinetic"}]},
    "Boreas": {"max_hp": 12, "heat_cap": 8},
    "Hornet": {"kind": "npc", "max_hp": 30, "heat_cap": 8, "weapons": [{"name": "Stinger", "damage": "3 energy"}]},
}
TRAVELLER = {
    "Kestrel": {"skill": 2},
    "Bastion": {"weapon": "gun", "skill": 1, "band": 3},
    "Scout": {"kind": "person", "weapon": "rifle", "band": 5},
}
UNITS = {"lancer": LANCER, "traveller": TRAVELLER}


def new_table(library, game="lancer", units=None, script=""):
    return library.create(scenario(game, UNITS[game] if units is None else units, script), "Friday")


def keeps_secrets(command):
    """A Scan gives an enemy's figures away by the rules."""
    return command.verb != "scan"


class Person:
    """A seat that is always up to date, and passes for its `Caller`. The GM lets it in and gives it its units."""

    def __init__(self, table, name=None, units=(), own_dice=False):
        self.table = table
        self.id = 0
        if name:
            gm, seat = self.caller(), seating.join(table, name)
            if isinstance(seat, SeatRequest):
                seating.approve(gm, seat.id)
            self.id = seating.with_secret(table, seat.secret).id
            seating.change(gm, self.id, claim=[table.world.unit(unit).id for unit in units])
        if own_dice:
            seating.change(self.caller(), self.id, own_dice=True)

    @classmethod
    def seated(cls, table, seat_id):
        person = cls(table)
        person.id = seat_id
        return person

    def caller(self, request=""):
        return Caller(self.table, self.table.seat(self.id), request)

    def __getattr__(self, name):
        return getattr(self.caller(), name)

    def do(self, line, **more):
        return commands.send(self.caller(), line, **more)

    def hears(self):
        return " ".join(sentence.text for told in self.log(1000) for sentence in told.sentences)


def words(outcome):
    return " ".join(sentence.text for sentence in outcome.entry.sentences)
