"""Who sits at a table, and which units they command. A seat is known by its secret, and by nothing else."""

from collections.abc import Collection
from hmac import compare_digest
from time import time

from msgspec.structs import replace

from scramline import limits
from scramline.errors import InputError, RefusedError, at
from scramline.game import Unit, fold
from scramline.game.arguments import check_name
from scramline.table.caller import Caller, once
from scramline.table.errors import ForbiddenError, MissingError
from scramline.table.records import GM_SEAT, Header, Receipt, Seat, new_secret
from scramline.table.table import Table

AWAY_SECONDS = 12 * 60 * 60  # longer than any evening's break, so nobody loses a seat while their phone sleeps


def same_secret(given: str, kept: str) -> bool:
    return bool(kept) and compare_digest(given.encode(errors="replace"), kept.encode())


def with_secret(table: Table, secret: str) -> Seat | None:
    return next((seat for seat in (*table.seats, table.header.tv) if same_secret(secret, seat.secret)), None)


def free_units(table: Table) -> list[Unit]:
    """Those that a player may claim. Holding a unit shows its figures, so the GM's secret ones are not among them."""
    units = (unit for unit in table.world.present() if unit.part_of is None and not unit.hidden and not unit.secret)
    return [unit for unit in units if table.holder(unit).role == "gm"]


def returning(table: Table) -> list[Seat]:
    """Seats that can be taken back by name: a phone forgets its secret when the table's address changes."""
    return [seat for seat in table.seats if seat.released or time() - table.seen.get(seat.id, 0) > AWAY_SECONDS]


def join(table: Table, name: str, units: Collection[int] = (), request: str = "") -> Seat:
    """Seat somebody who has the table's invitation."""
    header, request = table.header, request and f"join {request} {fold(name)}"
    if request and (receipt := table.store.receipt(request)) and (seat := table.seat(receipt.seat)):
        return seat
    if seat := next((seat for seat in table.seats if fold(seat.name) == fold(name)), None):
        if seat not in returning(table):
            fix = "take another name or, if that is you, ask the GM to release your seat"
            raise RefusedError(f"{seat.name} is at the table already: {fix}", field="name")
        seat = replace(seat, secret=new_secret(), released=False)
    elif len(table.seats) >= limits.SEATS:
        raise InputError(f"the table is full: it has {limits.SEATS} seats, so ask the GM to remove a player")
    else:
        seat = Seat(id=header.last_seat + 1, name=_free_name(table, name))
        header = replace(header, seats=(*header.seats, seat), last_seat=seat.id)
    seat = replace(seat, units=_claimed(table, seat, [*seat.units, *units]))
    fresh = request if request and not table.store.receipt(request) else ""
    table.arrange(_seated(header, seat), fresh, Receipt(seat=seat.id))
    table.hear_from(seat)
    return seat


@once
def change(
    caller: Caller,
    seat_id: int,
    name: str | None = None,
    own_dice: bool | None = None,
    units: Collection[int] | None = None,
    released: bool | None = None,
) -> Receipt:
    """The GM may change any seat, and give it any unit. A player may change their own, and claim free units."""
    table = caller.table
    if seat_id != caller.seat.id:
        caller.need_gm("change somebody else's seat")
    seat = _player(table, seat_id) if seat_id != GM_SEAT else table.header.gm
    if name is not None:
        seat = replace(seat, name=_free_name(table, name, seat))
    if own_dice is not None:
        seat = replace(seat, own_dice=own_dice)
    if released is not None:
        seat = replace(seat, released=released)
    if units is not None and caller.is_gm:
        seat = replace(seat, units=tuple(sorted({unit.part_of or unit.id for unit in map(caller.unit, units)})))
    elif units is not None:
        seat = replace(seat, units=_claimed(table, seat, units))
    return table.arrange(_seated(table.header, seat), caller.receipt_key)


@once
def remove(caller: Caller, seat_id: int) -> Receipt:
    """Its units go back to the GM, and its waiting commands are dropped."""
    if seat_id != caller.seat.id:
        caller.need_gm("remove a player")
    header, seat = caller.table.header, _player(caller.table, seat_id)
    seats = tuple(other for other in header.seats if other.id != seat.id)
    waiting = tuple(waiting for waiting in header.waiting if waiting.attempt.seat != seat.id)
    return caller.table.arrange(replace(header, seats=seats, waiting=waiting), caller.receipt_key)


@once
def renew_links(caller: Caller) -> Receipt:
    """The old invitation and the old TV link stop working. Those who are seated stay."""
    caller.need_gm("renew the links")
    header = caller.table.header
    renewed = replace(header, invite=new_secret(), tv=replace(header.tv, secret=new_secret()))
    return caller.table.arrange(renewed, caller.receipt_key)


def _player(table: Table, seat_id: int) -> Seat:
    if not (seat := table.seat(seat_id)) or seat.role != "player":
        raise MissingError(f"no player has seat {seat_id}: they may have been removed")
    return seat


def _free_name(table: Table, name: str, own: Seat | None = None) -> str:
    with at("", field="name"):
        name = check_name(name)
        if any(fold(seat.name) == fold(name) and seat is not own for seat in (table.header.gm, *table.seats)):
            raise InputError(f"somebody here is called {name} already: take another name")
    return name


def _claimed(table: Table, seat: Seat, units: Collection[int]) -> tuple[int, ...]:
    if not set(units) <= {*seat.units, *(unit.id for unit in free_units(table))}:
        raise ForbiddenError("that unit is not free: pick another, or ask the GM for it", field="units")
    return tuple(sorted(set(units)))


def _seated(header: Header, seat: Seat) -> Header:
    """With this seat in the place of its former self, and its units taken from whoever had them."""
    others = (replace(other, units=tuple(u for u in other.units if u not in seat.units)) for other in header.seats)
    seats = tuple(seat if other.id == seat.id else other for other in others)
    return replace(header, seats=seats, gm=replace(seat, units=()) if seat.role == "gm" else header.gm)
