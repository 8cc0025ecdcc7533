import pytest

from scramline.compcon import expand

AUX, MAIN, HEAVY, SUPERHEAVY = "Pistol", "Assault Rifle", "Heavy Machine Gun", "Cyclone Pulse Rifle"


def notes(**typed):
    return " ".join(expand({"frame": "Everest"} | typed, None)[1])


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        (
            dict.fromkeys(("hull", "agility", "systems", "engineering"), 6),
            "skill points come to 24, and the limit is 2",
        ),
        ({"level": 12, "hull": 7}, "Hull is 7"),
        ({"hull": -1}, "Hull is -1"),
        ({"gear": ["Ace 2"]}, "rank 2 of Ace needs licence level 1"),
        ({"gear": ["Ace", "Brutal", "Duelist", "Hacker"]}, "talent ranks come to 4"),
        ({"level": 2, "gear": ["Reinforced Frame"]}, "core bonuses come to 1, and the limit is 0"),
        ({"level": 2, "frame": "Drake", "weapons": ["Leviathan Heavy Assault Cannon"]}, "licence ranks come to 3"),
        ({"gear": ["Type-I Flight System", "Turret Drones", "Pattern-B HEX Charges"]}, "SP come to 7"),
        ({"gear": ["Personalizations"] * 2}, "Personalizations 2 repeats"),
        ({"gear": ["Comp/Con-Class Assistant Unit", "SEKHMET-Class NHP"]}, "AI systems come to 2"),
        ({"weapons": ["Pistol with Thermal Charge"]}, "Thermal Charge does not fit Pistol"),
        ({"weapons": [SUPERHEAVY, MAIN, MAIN]}, "needs a second mount"),
    ],
)
def test_an_illegal_build_is_made_all_the_same_with_a_note(typed, fault):
    assert fault in notes(**typed)


@pytest.mark.parametrize(
    "typed",
    [
        {"frame": "Sherman"},  # with no level, licences are not counted
        {"level": 0, "hull": 2, "gear": ["Ace", "Brutal", "Hacker", "Personalizations"], "weapons": [SUPERHEAVY]},
        {"level": 3, "frame": "Drake", "weapons": ["Leviathan Heavy Assault Cannon"], "gear": ["Sloped Plating"]},
        {"level": 6, "gear": ["Comp/Con-Class Assistant Unit", "SEKHMET-Class NHP", "The Lesson of Shaping"]},
    ],
)
def test_a_legal_build_has_no_note(typed):
    assert notes(**typed) == ""


@pytest.mark.parametrize(
    ("frame", "weapons", "gear", "mounts"),
    [
        ("Everest", [AUX, AUX], [], [2, 2]),
        ("Everest", [MAIN, MAIN, AUX, AUX], [], [1, 3, 2, 2]),
        ("Everest", [AUX, MAIN, MAIN, HEAVY], [], [0, 1, 2, 3]),
        ("Everest", [MAIN, MAIN, HEAVY, AUX], ["Integrated Weapon"], [1, 2, 3, 4]),
        ("Everest", [MAIN, MAIN, HEAVY, AUX], ["Mount Retrofitting"], [1, 2, 3, 1]),
        ("Lancaster", [AUX, MAIN], [], [1, 1]),
        ("Lancaster", [MAIN, MAIN], ["Improved Armament"], [1, 2]),
    ],
)
def test_weapons_take_the_mounts_that_fit_most_of_them(frame, weapons, gear, mounts):
    unit, _ = expand({"frame": frame, "level": 3, "weapons": weapons, "gear": gear}, None)
    assert [weapon.get("mount", 0) for weapon in unit["weapons"]][: len(weapons)] == mounts
