import pytest
from brute_force import EveryFace
from playing import Played

from scramline.analysis import risks
from scramline.analysis.risks import RiskCalculator
from scramline.game import Sight
from scramline.lancer.rules.heat import take_heat
from scramline.lancer.triggers.kinds import AfterHit
from scramline.lancer.triggers.rules import GearRule, on
from scramline.scenario.language import parse_line
from scramline.scenario.running import Run

ATLAS = {"max_hp": 10, "heat_cap": 8, "heat": 1, "overcharge": 3, "stress": 3}
HORNET = {"kind": "npc", "max_hp": 10, "heat_cap": 6, "max_structure": 2, "hp": 3}


def risks_for(played, text, sight=None):
    game, world = played.run.game, played.world
    return RiskCalculator(game, world, *filter(None, [sight])).risks(parse_line(text, game, world).command)


def test_a_button_says_its_risks_in_one_line():
    found = risks_for(Played("lancer", {"Atlas": ATLAS}), "Atlas overcharge")
    assert str(found) == "50% to overheat, 7.6% to start a meltdown"


@pytest.mark.parametrize(
    ("game", "units", "text"),
    [
        ("lancer", {"Atlas": ATLAS}, "Atlas overcharge"),
        ("lancer", {"Atlas": ATLAS | {"countdown": 2}}, "Atlas retry"),
        ("lancer", {"Atlas": ATLAS | {"weapons": [{"name": "Gun", "damage": "1d4 kinetic"}]}, "Hornet": HORNET},
         "Atlas skirmish Hornet"),
        ("traveller", {"Kestrel": {}, "Bastion": {"band": 2}}, "Kestrel fire Bastion pp 3"),
    ],
)  # fmt: skip
def test_risks_are_those_of_playing_every_face(game, units, text):
    played = Played(game, units)
    found = risks_for(played, text).figures
    wanted = dict.fromkeys(found, 0)
    for dice in EveryFace():
        run = Run(played.run.game, played.world.draft(), dice)
        run.line(parse_line(text, run.game, run.world))
        for risk in wanted:
            measures = [risk.measure(event) for event in run.passages[0].events]
            wanted[risk] += dice.chance * (sum(measures) if risk.mean else any(measures))
    assert any(found.values())
    assert found == pytest.approx(wanted)


def test_a_refused_command_has_no_risks():
    assert not risks_for(Played("lancer", {"Atlas": ATLAS}), "Atlas retry").figures


def test_a_player_gets_no_risk_that_depends_on_a_hidden_figure():
    atlas = ATLAS | {"countdown": 1, "concealed": ["countdown"], "weapons": [{"name": "Gun", "damage": "1d6 kinetic"}]}
    played = Played("lancer", {"Atlas": atlas, "Hornet": HORNET}, "Atlas turn", close=False)
    sight = Sight.of_player(played.world, [played.world.unit("Atlas").id])

    for text in ("Atlas skirmish Hornet", "Atlas invade Hornet", "Atlas retry"):
        assert risks_for(played, text).figures
        assert not risks_for(played, text, sight).figures


@pytest.mark.parametrize(
    ("tag", "words"),
    [({"heat": "1d4+5"}, "50% to overheat, 7.6% to start a meltdown"), ({"heat": 7, "overkill": True}, "")],
)
def test_against_a_secret_target_a_player_gets_the_heat_that_does_not_depend_on_hitting(tag, words):
    played = Played(
        "lancer", {"Atlas": ATLAS | {"weapons": [{"name": "Gun", "damage": "1d6 kinetic", **tag}]}, "Hornet": HORNET}
    )
    sight = Sight.of_player(played.world, [played.world.unit("Atlas").id])
    assert "to overheat" in str(risks_for(played, "Atlas skirmish Hornet"))
    assert str(risks_for(played, "Atlas skirmish Hornet", sight)) == words


def test_a_player_gets_the_risks_of_their_own_reactor():
    played = Played("lancer", {"Atlas": ATLAS, "Hornet": HORNET})
    sight = Sight.of_player(played.world, [played.world.unit("Atlas").id])
    assert "50% to overheat" in str(risks_for(played, "Atlas overcharge", sight))


def test_a_risk_that_is_sampled_says_about(monkeypatch):
    monkeypatch.setattr(risks, "MOST_WORK", 3)
    found = risks_for(Played("lancer", {"Atlas": ATLAS}), "Atlas overcharge")
    assert str(found).startswith("about ")
    assert next(iter(found.figures.values())) == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("countdown", [{}, {"countdown": 0}, {"countdown": 4}])
def test_a_hidden_countdown_neither_hides_a_risk_nor_shows_in_one(countdown):
    atlas = ATLAS | countdown | {"concealed": ["countdown"], "burn": 12}
    played = Played("lancer", {"Atlas": atlas}, "Atlas turn", close=False)
    sight = Sight.of_player(played.world, [played.world.unit("Atlas").id])
    assert str(risks_for(played, "Atlas overcharge", sight)) == "50% to overheat, 7.6% to start a meltdown"
    assert not risks_for(played, "end turn", sight).figures


def test_a_button_admits_the_gear_left_out_of_the_units_that_it_names():
    grapnel = {"gear": [{"name": "Grapnel", "unknown": True}]}
    played = Played("lancer", {"Atlas": ATLAS, "Juniper": ATLAS | grapnel})
    assert str(risks_for(played, "Atlas overcharge")).endswith("meltdown")
    assert str(risks_for(played, "Juniper overcharge")).endswith("meltdown (some gear left out)")


class Vengeful(GearRule):
    ids = ("test_vengeful",)

    @on(AfterHit)
    def flare(self, play, mech, hit):
        if mech.hits_scored:
            play.then(take_heat, mech, 20, True)


def test_a_tally_that_an_item_reads_is_not_left_out_of_a_risk():
    atlas = ATLAS | {
        "weapons": [{"name": "Gun", "damage": "1 kinetic"}],
        "gear": [{"name": "V", "id": "test_vengeful"}],
    }
    found = risks_for(Played("lancer", {"Atlas": atlas, "Hornet": HORNET}), "Atlas skirmish Hornet")
    figures = {risk.label: figure for risk, figure in found.figures.items()}
    assert figures["to overheat"] == figures["to hit"] > 0
