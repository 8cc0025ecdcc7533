import pytest
from mech_fights import person, play

from scramline.analysis.risks import RiskCalculator
from scramline.errors import InputError
from scramline.game import GM, Sight
from scramline.traveller import GAME
from scramline.traveller.rules.fire import Fire

SCOUT = {"Scout": person(band=2)}


def view(*units, script="", player=False, **more):
    world = play(script, *units, close=False, **more).world
    return GAME.presentation.view(world, Sight.of_player(world, [1]) if player else GM)


@pytest.mark.parametrize(("kestrel", "pp"), [({}, 5), ({"pp": 5}, 4), ({"pp": 7, "power_hits": 1}, 3), ({"pp": 1}, 1)])
def test_the_fire_form_suggests_an_even_chance_but_never_the_last_pp(kestrel, pp):
    assert view(kestrel).fire_form(1, {}).pp == pp


def test_a_picked_pp_is_kept_until_the_target_or_the_weapon_changes():
    table, entered = view(others=SCOUT), {"target": "Scout", "pp": "7"}
    assert table.fire_form(1, entered | {"changed": "cover"}).pp == 7
    assert table.fire_form(1, entered | {"changed": "target cover"}).pp == 1


def test_neighbours_are_offered_only_for_a_weapon_that_can_catch_them():
    table = view({"weapon": ["laser", "gun"]}, others=SCOUT)
    forms = [table.fire_form(1, {"weapon": weapon}) for weapon in ("laser", "gun")]
    assert [[card.name for card in form.neighbours] for form in forms] == [[], ["Scout"]]


def test_a_player_gets_the_chance_against_a_secret_mech_but_not_against_secret_armour():
    secret = {"secret": True, "band": 2}
    world = play("Kestrel evade; end round", {}, secret, others={"Scout": person(armour="reflec", **secret)}).world
    sight = Sight.of_player(world, [1])
    risks = RiskCalculator(GAME, world, sight).risks
    assert [str(risks(Fire(unit="Kestrel", target=name, pp=5))) for name in ("Bastion", "Scout")] == ["58% to hit", ""]
    form = GAME.presentation.view(world, sight).fire_form(1, {"target": "Scout"})
    assert (form.pp, {power.needs for power in form.powers}) == (1, {""})


def test_a_card_says_which_weapon_is_hit_and_a_wreck_has_no_tank():
    table = view({"weapon": ["laser", "gun"], "gun_hits": 3}, {"destroyed": True})
    assert [chip.words for chip in table.cards[1].chips] == ["Laser disabled", "Gun damaged"]
    assert table.cards[2].gauges == ()


def test_only_what_is_damaged_is_offered_for_repair():
    orders = view({"side": "red", "visor_hits": 1}, {"side": "red", "motor_hits": 1}).orders[1]
    assert [job.line for job in orders.repairs] == ["Kestrel repair visor"]
    assert [job.line for job in orders.assistance] == ["Kestrel repair motor on Bastion"]


def test_a_source_that_would_never_fill_the_tank_keeps_its_name():
    jobs = view({"pp": 10}, options={"climate": 9}).orders[1].refuelling
    assert [job.caption for job in jobs] == ["", "Take on water", "Take on ice"]


def test_the_travel_form_starts_with_the_party_and_shows_speed_cost_and_stragglers():
    others = {"Mule": {"side": "Survey", "motor_hits": 1}, "Spare": {"side": "Survey", "aboard": False}}
    form = view({"side": "Survey"}, {"gun_hits": 2}, others=others).travel_form({})
    assert form.who == "Survey"
    assert form.itinerary.summary == "40 km in 1 h at 40 km/h"
    assert dict(form.itinerary.legs) == {
        "Kestrel": "spends 2 pp, and has 48 left",
        "Mule": "spends 2 pp, and has 48 left",
        "Spare": "stays behind: Spare has no pilot aboard",
    }


def test_the_referees_forms_are_not_a_players():
    with pytest.raises(InputError, match="only the referee"):
        view({}, {"secret": True}, player=True).travel_form({})


def test_after_a_failed_maintenance_the_next_try_is_shown_and_can_be_waited_for():
    table = view({"maintenance_due": True}, script="Kestrel maintain rolled 1 1; wait 1h")
    assert table.cards[1].upkeep == "may try maintenance again in 23 h"
    assert table.waits.for_maintenance.line == "wait 23h"
