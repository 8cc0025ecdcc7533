"""Who sits at a table, and which units they command. A seat changes hands only with its secret or the GM's yes."""

from collections.abc import Collection
from hmac import compare_digest

from msgspec.structs import replace

from scramline import limits
from scramline.errors import InputError, RefusedError, at
from scramline.game import Unit, fold
from scramline.game.arguments import check_name
from scramline.table.errors import ForbiddenError, MissingError
from scramline.table.reports import Knock
from scramline.table.seats.caller import Caller, once
from scramline.table.store.records import COMPUTER, GM_SEAT, Header, Receipt, Seat, SeatRequest, new_secret
from scramline.table.table import Table


def same_secret(given: str, kept: str) -> bool:
    return bool(kept) and compare_digest(given.encode(errors="replace"), kept.encode())


def with_secret(table: Table, secret: str) -> Seat | None:
    return next((seat for seat in (*table.seats, table.header.tv) if same_secret(secret, seat.secret)), None)


def free_units(table: Table) -> list[Unit]:
    """Those that a player may claim: the party's. Holding a unit shows its figures, so no secret one is among them."""
    party = table.world.party()
    units = (unit for unit in table.world.present() if unit.part_of is None and fold(unit.side) == party)
    return [unit for unit in units if not (unit.hidden or unit.secret) and table.holder(unit).role == "gm"]


def join(
    table: Table, name: str, units: Collection[int] = (), request: str = "", secret: str = ""
) -> Seat | SeatRequest:
    """Seat somebody who has the table's invitation, or have them wait for the GM. They ask again with their secret."""
    request = request and f"join {request} {fold(name)}"
    if request and (receipt := table.store.receipt(request)) and (seat := table.seat(receipt.seat)):
        # The key proves who took the seat, but not that nobody has taken it over since.
        if receipt.secret == seat.secret:
            return seat
        request = ""
    if seat := next((seat for seat in table.seats if same_secret(secret, seat.secret)), None):
        return seat
    if asked := next((asked for asked in table.requests.values() if same_secret(secret, asked.secret)), None):
        if asked.declined:
            raise ForbiddenError("the GM has said no to that seat")
        return asked
    seat = _named(table, name)
    if seat.released if seat else not table.header.ask_to_join:
        return _seat(table, name, units, new_secret(), request)
    return _knock(table, seat.name if seat else _free_name(table, name), units)


def requests(caller: Caller) -> list[Knock]:
    table, found = caller.table, []
    for asked in table.requests.values() if caller.is_gm else ():
        if not asked.declined:
            seat = _named(table, asked.name)
            online = seat is not None and table.online(seat)
            found.append(Knock(id=asked.id, name=asked.name, code=asked.code, returning=bool(seat), online=online))
    return found


@once
def approve(caller: Caller, request_id: int) -> Receipt:
    """Whoever had the seat before loses it."""
    table, asked = caller.table, _request(caller, request_id)
    free = {unit.id for unit in free_units(table)}
    _seat(table, asked.name, free.intersection(asked.units), asked.secret)
    del table.requests[asked.id]
    return table.arrange(table.header, caller.receipt_key)


@once
def decline(caller: Caller, request_id: int) -> Receipt:
    asked = _request(caller, request_id)
    caller.table.requests[asked.id] = replace(asked, declined=True)
    return caller.table.arrange(caller.table.header, caller.receipt_key)


@once
def change(
    caller: Caller,
    seat_id: int,
    name: str | None = None,
    own_dice: bool | None = None,
    units: Collection[int] | None = None,
    released: bool | None = None,
    claim: Collection[int] = (),
    give_up: Collection[int] = (),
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
    named = [*(units or ()), *claim]
    if caller.is_gm:
        named = [unit.part_of or unit.id for unit in map(caller.unit, named)]
    else:
        _check_free(table, seat, named)
    held = {*named, *(seat.units if units is None else ())} - set(give_up)
    return table.arrange(_seated(table.header, replace(seat, units=tuple(sorted(held)))), caller.receipt_key)


@once
def remove(caller: Caller, seat_id: int) -> Receipt:
    """Its units and its waiting commands go to the GM. If the GM removes it, newcomers must ask from then on."""
    if seat_id != caller.seat.id:
        caller.need_gm("remove a player")
    header, seat = caller.table.header, _player(caller.table, seat_id)
    seats = tuple(other for other in header.seats if other.id != seat.id)
    header = replace(header, seats=seats, ask_to_join=header.ask_to_join or caller.is_gm)
    return caller.table.arrange(header, caller.receipt_key)


@once
def renew_links(caller: Caller) -> Receipt:
    """The old invitation and the old TV link stop working. Those who are seated stay."""
    caller.need_gm("renew the links")
    header = caller.table.header
    renewed = replace(header, invite=new_secret(), tv=replace(header.tv, secret=new_secret()), ask_to_join=False)
    caller.table.requests.clear()
    return caller.table.arrange(renewed, caller.receipt_key)


def _seat(table: Table, name: str, units: Collection[int], secret: str, request: str = "") -> Seat:
    header = table.header
    if seat := _named(table, name):
        seat = replace(seat, secret=secret, released=False)
    elif len(table.seats) >= limits.SEATS:
        raise InputError(f"the table is full: it has {limits.SEATS} seats, so ask the GM to remove a player")
    else:
        seat = Seat(id=header.last_seat + 1, name=_free_name(table, name), secret=secret)
        header = replace(header, seats=(*header.seats, seat), last_seat=seat.id)
    _check_free(table, seat, units)
    seat = replace(seat, units=tuple(sorted({*seat.units, *units})))
    table.arrange(_seated(header, seat), request, Receipt(seat=seat.id, secret=secret))
    table.hear_from(seat)
    return seat


def _knock(table: Table, name: str, units: Collection[int]) -> SeatRequest:
    if sum(not asked.declined for asked in table.requests.values()) >= limits.SEATS:
        raise RefusedError(f"{limits.SEATS} requests for seats are waiting: ask the GM to answer them")
    table.announce()  # first, as its new version is an id that no earlier request has had
    asked = table.requests[table.version] = SeatRequest(id=table.version, name=name, units=tuple(units))
    return asked


def _request(caller: Caller, request_id: int) -> SeatRequest:
    caller.need_gm("answer a request for a seat")
    if not (asked := caller.table.requests.get(request_id)) or asked.declined:
        raise MissingError("that request is no longer waiting")
    return asked


def _named(table: Table, name: str) -> Seat | None:
    return next((seat for seat in table.seats if fold(seat.name) == fold(name)), None)


def _player(table: Table, seat_id: int) -> Seat:
    if not (seat := table.seat(seat_id)) or seat.role != "player":
        raise MissingError(f"no player has seat {seat_id}: they may have been removed")
    return seat


def _free_name(table: Table, name: str, own: Seat | None = None) -> str:
    with at("", field="name"):
        name = check_name(name)
        if any(fold(seat.name) == fold(name) and seat is not own for seat in (table.header.gm, COMPUTER, *table.seats)):
            raise InputError(f"somebody here is called {name} already: take another name")
    return name


def _check_free(table: Table, seat: Seat, units: Collection[int]) -> None:
    if not set(units) <= {*seat.units, *(unit.id for unit in free_units(table))}:
        raise ForbiddenError("that unit is not free: pick another, or ask the GM for it", field="units")


def _seated(header: Header, seat: Seat) -> Header:
    """With this seat in the place of its former self, and its units taken from whoever had them."""
    others = (replace(other, units=tuple(u for u in other.units if u not in seat.units)) for other in header.seats)
    seats = tuple(seat if other.id == seat.id else other for other in others)
    return replace(header, seats=seats, gm=replace(seat, units=()) if seat.role == "gm" else header.gm)
