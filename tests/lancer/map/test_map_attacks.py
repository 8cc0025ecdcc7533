"""Reach, sight and cover in an attack on one target; tech; hiding; and things that can be shot."""

import pytest
from firing_range import BOTH_GRIDS, FRIEND, Fought, across, armed, at, marked, refusal

WALLED = marked(wall=across(3))
BLOCK = marked(block=[(5, 4)])
GUARDIAN = {"gear": [{"name": "Guardian", "kind": "trait"}]}


@BOTH_GRIDS
@pytest.mark.parametrize(
    ("weapon", "reach", "limit"),
    [
        (armed("range 5"), 5, "Range 5"),
        (armed("threat 2", melee=True), 2, "Threat 2"),
        (armed("", melee=True), 1, "Threat 1"),
        (armed("threat 1", melee=True, tags=["Thrown 4"]), 4, "Thrown 4"),
    ],
)
def test_a_weapon_reaches_so_far_and_no_further(grid, weapon, reach, limit):
    assert Fought("A skirmish B rolled 15", grid=grid, A=weapon, B=at(reach)).hurt == "B"
    cause = refusal("A skirmish B", grid=grid, A=weapon, B=at(reach + 1))
    assert f"B is {reach + 1} spaces from A, beyond {limit} of its Gun" in cause


def test_a_ranged_weapon_with_no_range_reaches_anywhere():
    assert Fought("A skirmish B rolled 15", A=armed(""), B=at(11)).hurt == "B"


def test_one_cell_of_a_large_target_is_enough_and_height_counts():
    assert Fought("A skirmish B rolled 15", A=armed("range 3", (7, 4)), B=at(2, size=3)).hurt == "B"
    assert "is 6 spaces" in refusal("A skirmish B", A=armed("range 5"), B=at(2, altitude=6))


def test_a_line_that_names_no_weapon_takes_one_that_reaches():
    weapons = [{"name": "Knife", "damage": "1 kinetic", "melee": True}, *armed("range 9")["weapons"]]
    assert Fought("A skirmish B rolled 15", A=at(0, weapons=weapons), B=at(6))["B"].hp == 26


def test_enemy_is_the_nearest_that_can_be_attacked():
    units = {"A": armed("range 9"), "B": at(6), "C": at(4), "D": at(2, 0, hidden=True), "E": at(2, 5)}
    assert Fought("E gain hidden; A skirmish enemy rolled 15", **units).hurt == "C"


@BOTH_GRIDS
def test_a_wall_stops_all_but_arcing_and_seeking(grid):
    def fought(line, **tags):
        return Fought(line, WALLED, grid, A=armed("range 9", **tags), B=at(4))

    assert "A cannot see B: the wall at 3, 4" in refusal("A skirmish B", WALLED, grid, A=armed("range 9"), B=at(4))
    assert "hard cover: the wall at 3, 4" in fought("A skirmish B rolled 15 1 1", tags=["Arcing"]).log
    assert "cover" not in fought("A skirmish B rolled 15", seeking=True).log


def test_arcing_finds_no_way_into_a_sealed_cell():
    terrain = marked(wall=across(3), sealed=[(4, 4)])
    assert "sealed in" in refusal("A skirmish B", terrain, A=armed("range 9", tags=["Arcing"]), B=at(4))


def test_the_gm_can_force_a_shot_and_the_log_says_what_was_lifted():
    fought = Fought("force A skirmish B rolled 15", A=armed("range 2"), B=at(6))
    assert fought.hurt == "B"
    assert "The GM overrules this: B is 6 spaces from A, beyond Range 2 of its Gun." in fought.log


@pytest.mark.parametrize(("called", "dice", "said"), [("none", "10", "no"), ("soft", "11 1", "soft")])
def test_cover_that_a_line_calls_replaces_the_maps(called, dice, said):
    fought = Fought(f"A skirmish B cover {called} rolled {dice}", BLOCK, A=armed("range 9"), B=at(6))
    assert fought.hurt == "B"
    assert f"B is given {said} cover by hand, where the map gives hard cover: the wall at 5, 4." in fought.log


@BOTH_GRIDS
def test_a_guardian_shields_an_adjacent_ally_and_other_units_shield_nobody(grid):
    def log(dice, column=6, **screen):
        return Fought(f"A skirmish B rolled {dice}", grid=grid, A=armed("range 9"), B=at(column), C=at(5, **screen)).log

    assert "B has hard cover: the Guardian at 5, 4." in log("15 1 1", **GUARDIAN)
    for plain in (
        log("15"),
        log("15", 7, **GUARDIAN),
        log("15", **GUARDIAN, **FRIEND),
        log("15", **GUARDIAN, hidden=True),
    ):
        assert "cover" not in plain


def test_engaged_hinders_ranged_attacks_at_anyone_and_not_melee():
    assert "Engaged" in Fought("A skirmish C rolled 15 1", A=armed("range 9"), B=at(1), C=at(5, 0)).log
    assert "Engaged" not in Fought("A skirmish B rolled 15", A=armed("", melee=True), B=at(1)).log


def test_melee_ignores_cover_until_the_weapon_is_thrown_and_it_then_lies_there():
    spear = armed("threat 2", (4, 4), melee=True, tags=["Thrown 5"])
    assert "cover" not in Fought("A skirmish B rolled 15", BLOCK, A=spear, B=at(6)).log
    units = {"A": spear | at(1), "B": at(6)}
    assert "hard cover" in Fought("A skirmish B rolled 15 1 1", BLOCK, **units).log
    assert "Gun lies at 5, 4" in refusal("A skirmish B; A skirmish B", **units)
    assert "A picks up its Gun" in Fought("A skirmish B; A set at 4 4; A skirmish B", **units).log


def test_ordnance_cannot_fire_at_whoever_it_is_engaged_with():
    units = {"A": armed("range 9", tags=["Ordnance"]), "B": at(1), "C": at(5)}
    assert "who is Engaged with A" in refusal("A skirmish B", **units)
    assert Fought("A skirmish C rolled 15 1", **units).hurt == "C"
    assert "who is Engaged with A" in refusal("A skirmish C", **units | {"A": armed("line 9", tags=["Ordnance"])})


def test_ordnance_cannot_fire_after_a_move():
    assert "is Ordnance" in refusal("A turn; A move 1 4; A skirmish B", A=armed("range 9", tags=["Ordnance"]), B=at(5))


def test_a_move_keeps_hidden_only_while_the_cover_lasts():
    units, terrain = {"A": at(2), "B": at(9)}, marked(wall=[(3, row) for row in range(3, 9)])
    assert Fought("A turn; A hide; A move 2 6", terrain, **units)["A"].has("hidden")
    assert not Fought("A turn; A hide; A move 2 0", terrain, **units)["A"].has("hidden")


def test_overwatch_goes_by_threat():
    assert Fought("A overwatch B rolled 15", A=armed("range 9, threat 3"), B=at(3)).hurt == "B"
    assert "beyond Threat 3" in refusal("A overwatch B", A=armed("range 9, threat 3"), B=at(4))


@pytest.mark.parametrize("deed", ["invade", "lock on", "scan", "bolster", "use Virus at"])
def test_tech_needs_sensors_and_sight(deed):
    hacker = at(0, sensors=5, gear=[{"name": "Virus", "actions": [{"name": "Virus", "activation": "invade"}]}])
    assert "cover" not in Fought(f"A {deed} B", marked(block=[(4, 4)]), A=hacker, B=at(5)).log
    assert "beyond Sensors 5" in refusal(f"A {deed} B", A=hacker, B=at(6))
    assert "cannot see B" in refusal(f"A {deed} B", WALLED, A=hacker, B=at(5))


def test_a_unit_with_no_cell_cannot_be_attacked():
    assert "B is not on the map" in refusal("A skirmish B", A=armed("range 9"), B={})


@BOTH_GRIDS
@pytest.mark.parametrize("terrain", [WALLED, marked(block=[(1, 4)]), marked(trees=[(0, 4)])])
def test_a_unit_hides_out_of_sight_or_behind_hard_cover_or_in_soft(grid, terrain):
    assert Fought("A hide", terrain, grid, A=at(0), B=at(6))["A"].has("hidden")


def test_a_unit_cannot_hide_in_the_open_from_any_enemy_that_it_knows_of():
    assert "B has a clear view of A" in refusal("A hide", marked(block=[(3, 4)]), A=at(0), B=at(6))
    assert "C has a clear view of A" in refusal("A hide", marked(block=[(1, 4)]), A=at(0), B=at(6), C=at(0, 0))
    assert Fought("A hide", A=at(0), B=at(6, hidden=True))["A"].has("hidden")
    assert Fought("A gain invisible; A hide", A=at(0), B=at(6))["A"].has("hidden")


def test_hidden_ends_when_the_cover_is_flanked_but_not_if_the_gm_gave_it_in_the_open():
    fought = Fought("A hide; B set at 0 0", marked(block=[(1, 4)]), A=at(0), B=at(6))
    assert not fought["A"].has("hidden")
    assert "A has lost its cover: B has a clear view of it." in fought.log
    assert Fought("A gain hidden; B set at 0 0", A=at(0), B=at(6))["A"].has("hidden")


def test_search_needs_sensors_and_no_sight():
    assert not Fought("B hide; A search B rolled 1 20", WALLED, A=at(0, sensors=5), B=at(5))["B"].has("hidden")
    assert "beyond Sensors 5" in refusal("B hide; A search B", WALLED, A=at(0, sensors=5), B=at(6))


def test_a_wall_is_shot_down_a_space_at_a_time_and_then_gives_no_cover():
    units = {"A": armed("range 9", damage="10 kinetic"), "B": at(6)}
    shot = "A skirmish at 5 4 rolled 5;"
    terrain = marked(wall=[(5, 4)])
    assert "it stands 1 high, with 10 HP left" in Fought(shot, terrain, **units).log
    assert "deals" not in Fought("A skirmish at 5 4 rolled 4", terrain, **units).log
    fought = Fought(f"{shot * 2} A skirmish B rolled 10", terrain, **units)
    assert "it is levelled" in fought.log
    assert fought.hurt == "B"


def test_a_solids_armor_counts_unless_the_weapon_is_ap():
    terrain = marked(bunker=[(5, 4)])
    assert "deals 1 to the bunker at 5, 4" in Fought("A skirmish at 5 4 rolled 9", terrain, A=armed("range 9")).log
    assert "deals 4" in Fought("A skirmish at 5 4 rolled 9", terrain, A=armed("range 9", ap=True)).log


def test_a_wreck_is_hard_cover_until_it_is_shot_to_pieces():
    units = {"A": armed("range 9", damage="10 kinetic"), "B": at(6), "C": at(5, fate="wreck")}
    assert "hard cover: the wreck at 5, 4" in Fought("A skirmish B rolled 15 1 1", **units).log
    fought = Fought("A skirmish at 5 4 rolled 5; A skirmish B rolled 10", **units)
    assert (fought["C"].at, fought["B"].hp) == (None, 20)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("A skirmish at 5 5", "no wreck at 5, 5"),
        ("force A skirmish at 12 4", "12, 4 is off the map"),
        ("A skirmish", "has no target"),
        ("A skirmish at 5 4 from 1 4", "only a Line or a Cone with a Range"),
    ],
)
def test_a_bad_aim_is_refused(line, cause):
    assert cause in refusal(line, BLOCK, A=armed("range 9"))
