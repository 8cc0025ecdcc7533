"""The ready-made questions."""

import pytest
from playing import Played

from scramline import studies
from scramline.errors import InputError
from scramline.game import Sight
from scramline.scenario.games import game_named
from scramline.studies.answering import Subject

ATLAS = {"max_hp": 10, "heat_cap": 8, "heat": 1, "overcharge": 3, "stress": 3}
HORNET = {"kind": "npc", "max_hp": 77, "heat_cap": 6}


def ask(played, recipe, figures=None, sight=None, **inputs):
    setting = studies.setting_for(played.run.game, played.world, *filter(None, [sight]))
    subjects = [Subject(played.world.units[0].name, figures or {})]
    return studies.answer(setting, studies.Request(recipe, inputs, subjects))


def by_variant(answer):
    return [list(variant["asked"].values()) for variant in answer.data["variants"]]


@pytest.mark.parametrize(
    ("game", "recipe"), [(game, name) for game in studies.RECIPES for name in studies.RECIPES[game]]
)
def test_every_question_has_an_answer_from_nothing(game, recipe):
    given = {"retry": ({}, {"retry_countdown": 2}), "weapons": ({"weapons": "Rifle, Howitzer"}, {})}
    inputs, figures = given.get(recipe, ({}, {}))
    if recipe == "own":
        inputs = {"rounds": 2, "fights": 100}
    subjects = [Subject("Atlas", figures)] if figures else []
    answers = studies.answer(studies.setting_for(game_named(game)), studies.Request(recipe, inputs, subjects))
    assert all(answer.sections and any(map(str.isdigit, answer.sentence)) for answer in answers)
    assert answers[-1].svg.startswith("<svg")


def test_overcharging_now_has_the_risk_of_the_button():
    now, _ = ask(Played("lancer", {"Atlas": ATLAS, "Hornet": HORNET}, "Hornet turn", close=False), "overcharge")
    assert list(now.data["asked"].values()) == pytest.approx([1 / 2, 11 / 144, 0])


def test_an_invade_overheats_a_mech_at_its_cap_whenever_it_hits():
    (answer,) = ask(
        Played("lancer", {"Atlas": ATLAS}), "invade", {"heat": 8, "e_defense": 12}, tech_attack=1, invades=1
    )
    assert by_variant(answer)[0][0] == 0.5


@pytest.mark.parametrize(("script", "tries"), [("", 2), ("Atlas turn", 2), ("Atlas turn\nAtlas retry rolled 1", 1)])
def test_retrying_counts_the_turn_that_is_open(script, tries):
    (answer,) = ask(Played("lancer", {"Atlas": ATLAS | {"countdown": 2}}, script, close=False), "retry")
    lost = pytest.approx(0.45**tries)
    assert by_variant(answer) == [[lost, lost], [0, lost], [0, 1]]


def test_under_the_errata_the_last_turn_is_for_ejecting():
    played = Played("lancer", {"Atlas": ATLAS | {"countdown": 2}}, options={"edition": "errata"})
    assert by_variant(ask(played, "retry")[0])[1] == [0, pytest.approx(0.45)]


def test_the_chance_to_hit_rises_with_each_pp_even_after_the_mech_has_fired():
    played = Played(
        "traveller", {"Kestrel": {}, "Bastion": {"band": 2}}, "Kestrel fire Bastion rolled 1 1", close=False
    )
    shot, _ = ask(played, "power", most_pp=3, rounds=1)
    assert shot.data["to_hit"] == pytest.approx([3 / 36, 6 / 36, 10 / 36])


def test_a_player_cannot_ask_what_got_through_a_secret_armor():
    played = Played("lancer", {"Atlas": ATLAS, "Hornet": HORNET}, "Atlas improvise Hornet rolled 15 4")
    sight = Sight.of_player(played.world, [played.world.unit("Atlas").id])
    means = [
        ask(played, "own", sight=seat, mean="Atlas.damage_dealt", rounds=0)[0].data["means"] for seat in (None, sight)
    ]
    assert means == [{"Atlas.damage_dealt": 4}, {"Atlas.damage_dealt": 0}]


@pytest.mark.parametrize("hiding", [{"secret": True}, {"secret": False, "concealed": ["countdown"]}])
def test_a_player_cannot_ask_about_a_unit_with_a_hidden_figure(hiding):
    played = Played("lancer", {"Atlas": ATLAS, "Hornet": HORNET | hiding})
    sight = Sight.of_player(played.world, [played.world.unit("Atlas").id])
    assert ask(played, "own", ask="Hornet.hp == 77", rounds=0)[0].data["asked"] == {"Hornet.hp == 77": 1}
    with pytest.raises(InputError, match="no unit 'Hornet'"):
        ask(played, "own", sight=sight, ask="Hornet.hp == 77")
