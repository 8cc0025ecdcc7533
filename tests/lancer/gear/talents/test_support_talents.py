from fractions import Fraction

from gear_kit import FRIEND, carrying, chance, holds, refused

NEAR, BESIDE = {"B": (6, 5)}, {"F": (5, 6), "B": (10, 5), "C": (10, 9)}
ORDER = 'A turn; A use Leader action "Issue Order" at F;'
DRONE = {"name": "Bay", "deployables": [{"name": "Bee"}]}


def test_leader_hands_out_dice():
    unit, barrage = carrying("t_leader 1"), "F turn; F barrage B rolled 9 1 9 1; F overcharge; F skirmish B rolled 9"
    holds(unit, ORDER + barrage, {"B.hp": 52, "Leadership Dice": 2})
    holds(unit, ORDER + 'F turn; F skirmish B rolled 9 choose "give it back"', {"B.hp": 60, "Leadership Dice": 3})
    refused(unit, ORDER * 2, "already")
    holds(unit, (ORDER + "end turn; end fight;") * 3 + "rest; rest", {"Leadership Dice": 1})
    unit, command = carrying("t_leader 2"), 'A use Leader action "Issue Command" at F'
    holds(unit, "F turn;" + command, {"Leadership Dice": 4})
    refused(unit, "B turn;" + command, "another player's turn")
    unit = carrying("t_leader 3")
    holds(unit, ORDER + "B turn; B skirmish F rolled 10 3", {"F.hp": 19, "Leadership Dice": 5})
    holds(unit, ORDER + "F turn; F skirmish B rolled 10 3 choose keep spend", {"B.hp": 53})
    holds(unit, "B skirmish F rolled 10", {"F.hp": 16})


def test_bonded():
    bond, save = "A use Bonded at F;", "F save hull rolled 9"
    holds(carrying("t_bonded 1"), f"{bond} {save} 1", {}, at=BESIDE, says="Bonded +1")
    holds(carrying("t_bonded 1"), f"A turn; {save} 1 1", {}, at=BESIDE, F=carrying("t_bonded 1"), says="Bonded +2")
    assert "Bonded +" not in holds(carrying("t_bonded 1"), bond + save, {}, at={})
    shot = bond + "B skirmish F rolled 10"
    holds(carrying("t_bonded 2"), shot + " choose yes", {"hp": 16, "F.hp": 20}, at=BESIDE)
    holds(carrying("t_bonded 2"), shot, {"hp": 20, "F.hp": 16}, at=BESIDE)
    holds(carrying("t_bonded 3"), shot + " 1", {"B.hp": 56, "F.hp": 20}, at=BESIDE)
    holds(carrying("t_bonded 3"), shot + " choose Gun A", {"B.hp": 60, "F.hp": 20, "hp": 16}, at=BESIDE)


def test_spotter():
    unit, shot = carrying("t_spotter 1"), "F skirmish B with Gun"
    assert chance(unit, "A lock on B;" + shot, "B.hp < 60", at=BESIDE) == 1 - Fraction(11, 40) ** 2
    assert chance(unit, shot, "B.hp < 60", at=BESIDE) == Fraction(11, 20)
    unit = carrying("t_spotter 2")
    holds(unit, "A turn; A lock on B; end turn", {"C.lock on": True}, at=BESIDE, says="HP 60, Armor 0")
    holds(unit, "A turn; A move 6 5; A lock on B; end turn", {"C.lock on": False}, at=BESIDE)
    unit, cue = carrying("t_spotter 3"), "A turn; A lock on B; A use Spotter at F;"
    holds(unit, cue + shot + " rolled 9 1 1 1", {"B.hp": 56}, at=BESIDE)
    holds(unit, cue + "F boost 5 9", {"B.lock on": False}, at=BESIDE)
    refused(unit, cue + "F boost 5 9; F lock on B", "A's turn", at=BESIDE)
    refused(unit, "A turn; A use Spotter at F", "must follow a Lock On", at=BESIDE)


def test_tactician():
    blade = "A skirmish B with Blade rolled 9"
    holds(carrying("t_tactician 1"), blade + " 1", {"B.hp": 56}, at=NEAR | {"F": (7, 5)})
    holds(carrying("t_tactician 1"), blade, {"B.hp": 60}, at=NEAR)
    unit = carrying("t_tactician 2", mobility=["hover"])
    holds(unit, "A move altitude 1; A skirmish B rolled 9 1", {"B.hp": 56}, at=BESIDE)
    holds(unit, "A skirmish B rolled 9", {"B.hp": 60}, at=BESIDE)
    holds(carrying("t_tactician 3"), "F turn; F skirmish B rolled 10 10", {"B.hp": 54}, at=BESIDE)
    holds(carrying("t_tactician 3"), "F turn; F skirmish B rolled 9", {"B.hp": 60}, at=BESIDE)


def test_drone_commander():
    def commander(key):
        return FRIEND | {"gear": [key, DRONE]}

    out, herd = "A deploy Bee at 9 5;", 'A use "Drone Commander" at '
    holds(commander("t_drone_commander 1"), out + herd + '"A Bee" choose "9, 1"', {"A Bee.at": (9, 1)}, at={})
    refused(commander("t_drone_commander 1"), herd + "F", "not a drone")
    unit, shot = commander("t_drone_commander 2"), "A skirmish C rolled 1"
    holds(unit, f"{out} A lock on C; {shot} 1 5", {"B.hp": 55, "C.hp": 60}, at=BESIDE)
    holds(unit, out + shot, {"B.hp": 60}, at=BESIDE)
    pulse, at = 'A use "Drone Commander" action Invigorate at F', {"F": (7, 5), "B": (8, 5), "C": (8, 8)}
    expected = {"F.overshield": 4, "A Bee.overshield": 4, "B.hp": 58, "C.hp": 60, "overshield": 0}
    holds(commander("t_drone_commander 3"), out + pulse, expected, at=at)


def test_hacker():
    unit, hack = carrying("t_hacker 1"), "A lock on B; A invade B rolled 10 1"
    holds(unit, hack, {"B.heat": 4})
    holds(unit, hack + ' choose spend push "13, 5"', {"B.heat": 2, "B.at": (13, 5)}, at=BESIDE)
    holds(unit, "A invade B rolled 10", {"B.heat": 2})
    unit, slash = carrying("t_hacker 2"), 'A use Hacker action "Hack./Slash" at B rolled 10; B turn;'
    refused(unit, slash + 'B take "Reboot Computer" rolled 9; B lock on A', "computer down")
    holds(unit, slash + 'B take "Reboot Computer" rolled 10; B lock on A', {"lock on": True, "B.heat": 2})
    holds(unit, 'A use Hacker action "Disable Life Support" at B rolled 10; B save hull', {}, says="support off -1")
    refused(unit, 'A use Hacker action "Jam Cockpit" at F willing; F turn; F dismount', "jammed cockpit")
    unit, argue = carrying("t_hacker 3"), 'A use Hacker action "Last Argument of Kings" at B rolled '
    holds(unit, argue + "10", {"B.burn": 7, "B.hp": 53}, B={"heat": 7})
    holds(unit, argue + "9", {"B.burn": 0}, B={"heat": 7})


def test_grease_monkey():
    charge = {"name": "Charge", "limited": 1, "actions": [{"name": "Bang"}]}
    unit, use = FRIEND | {"gear": ["t_grease_monkey 1", charge], "max_repairs": 3}, "A use Charge;"
    holds(unit, use + 'A use "Grease Monkey";' + use, {"repairs": 1})
    refused(unit, 'A turn; A use "Grease Monkey"', "for a rest")
    unit = FRIEND | {"gear": ["t_grease_monkey 2", "t_crack_shot 1"]}
    script = 'B invade A rolled 10; A turn; A use "Crack Shot"; A stabilize'
    holds(unit, script, {"impaired": False, "slowed": False, "immobilized": True})
    unit, drop = carrying("t_grease_monkey 3", structure=2), 'A use "Grease Monkey" action "Supply Drop";'
    holds(unit, drop, {"structure": 3, "F.structure": 2}, F={"structure": 1})
    refused(unit, drop * 2, "has had")


def test_technophile():
    holds(carrying("ms_technophile_1"), "A dismount; A skirmish B rolled 10", {"B.hp": 56})
    alone = "A dismount; A skirmish B with Blade rolled 9"
    holds(carrying("ms_technophile_2", "t_duelist 1"), alone, {"B.hp": 60})
    holds(carrying("ms_technophile_3", "t_duelist 1"), alone + " 1", {"B.hp": 56})
    holds(carrying("ms_technophile_2"), "A turn; A save hull rolled 1 1; A save hull rolled 1", {}, says="Student")
    strain = "A heat 11 rolled 6 1"
    holds(carrying("t_technophile 3", "ms_technophile_1"), strain, {"cascading": False})
    holds(carrying("ms_technophile_1"), strain, {"cascading": True})


def test_ace():
    unit, up = carrying("t_ace 1", mobility=["hover"]), "A move altitude 1;"
    holds(unit, up + "A save agility rolled 9 1", {}, at={}, says="Ace +1")
    holds(unit, up + 'B skirmish A rolled 1 choose yes "3, 5"', {"at": (3, 5)}, at=BESIDE)
    assert "Ace" not in holds(unit, "A save agility; B skirmish A rolled 1", {}, at=BESIDE)
    boost = 'A boost 5 1 rolled 5 choose yes "10, 1"'
    holds(carrying("t_ace 2", mobility=["hover"]), boost, {"at": (10, 1), "heat": 3}, at={})
    holds(carrying("t_ace 2"), "A boost 5 1", {"heat": 0}, at={})
    unit, chase = carrying("t_ace 3", mobility=["hover"]), "A use Ace; B turn; B move 13 5; end turn"
    holds(unit, "A turn;" + up + chase, {"at": (12, 4)}, at={"B": (9, 5)})
    holds(unit, "A turn;" + chase, {"at": (5, 5)}, at={"B": (9, 5)})


def test_infiltrator():
    unit = carrying("t_infiltrator 1")
    assert "Hidden ends" not in holds(unit, "A turn; A hide; A move 6 5", {}, at=BESIDE, says="is Hidden")
    holds(unit, "A turn; A hide; end turn", {}, at=BESIDE, says="Hidden ends")
    unit, ambush = carrying("t_infiltrator 2"), "A hide; A turn; A skirmish B rolled 10 9; F turn; B overwatch F"
    refused(unit, ambush, "reeling")
    holds(unit, "A turn; A hide; A skirmish B rolled 10", {"B.slowed": False})
    unit = carrying("t_infiltrator 3")
    holds(unit, "A hide; A lock on B rolled 9 choose B", {"B.blinded": True}, says="may move up to 4")
    holds(unit, "A lock on B", {"B.blinded": False})


def test_skirmisher():
    unit = carrying("t_skirmisher 1")
    holds(unit, "A turn; B turn; B skirmish A rolled 10 1", {"hp": 20})
    holds(unit, "A turn; A skirmish B rolled 1; B turn; B skirmish A rolled 10", {"hp": 16})
    unit, blade = carrying("t_skirmisher 2"), "A skirmish B with Blade rolled 10"
    holds(unit, blade + ' choose "3, 5"', {"at": (3, 5)}, at=NEAR)
    holds(unit, f'A turn; A use Skirmisher choose "7, 5"; {blade}', {"B.hp": 56}, at={"B": (8, 5)})
    refused(unit, "A turn; A use Skirmisher; A boost", "must now make it")
    unit = carrying("t_skirmisher 3")
    holds(unit, "A turn; B overwatch A; C overwatch A rolled 11 1", {"hp": 16})
    holds(unit, "B turn; B skirmish A rolled 10", {"hp": 16})
