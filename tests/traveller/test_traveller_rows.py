import pytest
from mech_fights import dms, person, play, refused

from scramline.errors import InputError
from scramline.game.legality import legal_commands
from scramline.traveller import GAME

FIGURES = "armour 6 6 3 2 6 4 0 range no 0 2 2 -1"
ARMED = f"add weapon maul {FIGURES} wounds 6 rounds 6; Kestrel set weapon maul; Kestrel set ammo 2"


@pytest.mark.parametrize("dice", ["6", "6D", "6d6", "6 D"])
def test_wound_dice_are_written_as_the_books_write_them(dice):
    assert play(f"add weapon maul {FIGURES} wounds {dice}").world.options.weapons[0].wounds == 6


@pytest.mark.parametrize("dice", ["6d8", "0D", "D"])
def test_other_dice_are_an_error(dice):
    with pytest.raises(InputError, match=r"six-sided|out of range"):
        play(f"add weapon maul {FIGURES} wounds {dice}")


def test_a_new_row_never_takes_the_place_of_one_with_its_name():
    refused("a row called maul already", f"{ARMED}; force add weapon MAUL {FIGURES} wounds 1 as new")
    rename = f"edit weapon pike {FIGURES} wounds 1 renamed Maul"
    refused("a row called maul already", f"{ARMED}; add weapon pike {FIGURES} wounds 1; {rename}")


def test_an_edited_row_keeps_its_place_its_carriers_and_their_spent_rounds():
    edit = f"edit weapon maul {FIGURES} wounds 7 rounds 6 renamed Great maul"
    played = play(f"{ARMED}; add weapon pike {FIGURES} wounds 1; {edit}")
    assert [(row.name, row.wounds) for row in played.world.options.weapons] == [("Great maul", 7), ("pike", 1)]
    assert (played["Kestrel"]["weapon"], played["Kestrel"]["ammo"]) == ("Great maul", 2)
    assert played.world.unit("Kestrel").sheet.arms[0].wounds == 7


def test_only_the_referees_own_rows_are_edited():
    refused("no weapon row of the referee's own called 'laser'", f"{ARMED}; edit weapon laser {FIGURES} wounds 1")


def test_a_row_is_removed_once_nobody_carries_it():
    refused("carried by Kestrel", f"{ARMED}; remove weapon maul")
    assert play(f"{ARMED}; Kestrel set weapon gun; remove weapon maul").world.options.weapons == ()


@pytest.mark.parametrize(
    ("script", "sheet", "dm"),
    [
        ("", {"armour": "cloth +1"}, 1),
        ("", {"armour": "Vacc suit−2"}, -2),
        ("", {"armour": "cloth", "armour_dm": 1}, 1),
        ("Bastion set armour cloth +1; ", {}, 1),
        ("Bastion set armour cloth; ", {"armour": "mesh +2"}, 0),
    ],
)
def test_armour_may_carry_a_dm(script, sheet, dm):
    plain = dms("Kestrel fire Bastion", {}, person(armour="cloth"))
    assert dms(f"{script}Kestrel fire Bastion", {}, person(**sheet)) == plain + dm


def test_setting_armour_logs_its_dm():
    passages = play("Bastion set armour cloth +1; Bastion set armour mesh", {}, person()).run.passages
    said = [event.told().removeprefix("The GM sets Bastion's ") for each in passages for event in each.events]
    assert said == ["armour to cloth.", "armour DM to 1.", "armour to mesh.", "armour DM to 0."]


def test_legal_actions_name_every_enemy_every_spread_and_every_job():
    squad = {name: person(side="blue", band=2) for name in ("Ann", "Bo", "Cy")}
    mule = {"Mule": {"side": "red", "pp": 1, "motor_hits": 1}}
    world = play("", {"side": "red", "weapon": "gun"}, {"band": 5}, others=squad | mule).world
    lines = set(map(str, legal_commands(GAME, world, world.unit("Kestrel"))))
    wanted = [f"{verb} {enemy}" for verb in ("fire", "close", "open") for enemy in ("Bastion", *squad)]
    wanted += [
        "move -4",
        "move +4",
        "fire Bo also Ann Cy",
        "fire Bo also Cy",
        "repair motor on Mule",
        "refuel ice with Mule",
    ]
    assert lines >= {f"Kestrel {line}" for line in wanted}
