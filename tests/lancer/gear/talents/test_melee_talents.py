from gear_kit import carrying, holds, refused

NEAR = {"B": (6, 5)}
PAIR = {"B": (6, 5), "C": (5, 6)}
BLADE = "A skirmish B with Blade rolled "


def test_brawler():
    unit = carrying("t_brawler 1")
    for at in (None, NEAR):
        holds(unit, "A grapple B rolled 10;" + BLADE + "9 1", {"B.hp": 56}, at=at)
        holds(unit, "A grapple B rolled 9;" + BLADE + "9", {"B.hp": 60}, at=at)
    holds(carrying("t_brawler 2"), "A improvise B rolled 10 3 4", {"B.hp": 51, "B.at": (8, 5)}, at=NEAR)
    holds(carrying("t_brawler 2"), BLADE + "10", {"B.hp": 56})
    unit, rams = carrying("t_brawler 3"), "A ram B rolled 1;"
    holds(unit, rams * 5 + "A use Brawler at B rolled 1 1 9", {"B.hp": 56, "B.stunned": True, "Brawler Die": 6})
    holds(unit, rams * 5 + "A use Brawler at B rolled 1 1 10", {"B.hp": 60, "B.stunned": False})
    refused(unit, rams * 4 + "A use Brawler at B", "stands at 2")
    holds(unit, rams + "rest", {"Brawler Die": 6})


def test_combined_arms():
    unit, shot = carrying("t_combined_arms 1"), "C skirmish F with Gun rolled 10"
    holds(unit, shot + " 1", {"F.hp": 20}, at=NEAR | {"F": (4, 5), "C": (4, 12)})
    holds(unit, shot, {"F.hp": 16}, at={"F": (4, 5), "C": (4, 12)})
    holds(carrying("t_combined_arms 2"), "A skirmish B with Gun rolled 10", {"B.hp": 56}, at=NEAR)
    holds(carrying("t_combined_arms 1"), "A skirmish B with Gun rolled 10 1", {"B.hp": 60}, at=NEAR)
    unit, gun = carrying("t_combined_arms 3"), "A skirmish B with Gun rolled "
    holds(unit, f"{BLADE}10; {gun}9 1; {gun}9; {BLADE}9 1", {"B.hp": 48})
    holds(unit, f"{BLADE}10; {BLADE}9", {"B.hp": 56})


def test_duelist_earns_dice_and_parries():
    holds(carrying("t_duelist 1"), f"A turn; {BLADE}9 1; A overcharge; {BLADE}9", {"B.hp": 56})
    unit, earn = carrying("t_duelist 2"), BLADE + "10 1;"
    holds(unit, earn + "B skirmish A with Blade rolled 10", {"hp": 18, "Blademaster Dice": 0})
    holds(unit, earn * 2 + 'B skirmish A with Gun rolled 10 1 5 choose "2 dice"', {"hp": 18, "Blademaster Dice": 0})
    holds(unit, earn + "B skirmish A with Gun rolled 10 4", {"hp": 16})
    holds(unit, "B skirmish A with Blade rolled 10", {"hp": 16})
    holds(unit, earn * 4 + "end fight", {"Blademaster Dice": 0})


def test_duelist_feints_trips_and_follows_up():
    unit, earn, foe = carrying("t_duelist 2"), f"A turn; {BLADE}10 1;", {"overwatch": "auto"}
    assert "Overwatch" not in holds(unit, earn + "A use Duelist action Feint at B; A move 2 5", {}, at=NEAR, B=foe)
    holds(unit, earn + "A move 2 5", {}, at=NEAR, B=foe, says="Overwatch")
    holds(unit, earn + "A use Duelist action Trip at B rolled 9", {"B.prone": True}, at=NEAR)
    refused(unit, "A use Duelist action Trip at B", "needs 1")
    holds(carrying("t_duelist 3"), BLADE + "10 1 10 choose Ram", {"B.prone": True, "Blademaster Dice": 0})
    holds(carrying("t_duelist 3"), BLADE + "10 1", {"B.prone": False, "Blademaster Dice": 1})


def test_executioner_cleaves_and_turns_a_miss():
    unit = carrying("t_executioner 2", "mw_heavy_melee_weapon")
    holds(unit, "A skirmish B rolled 20 1 1 1 1 1", {"B.hp": 57, "C.hp": 57}, at=PAIR)
    holds(unit, "A skirmish B rolled 19 1 1 1", {"C.hp": 60}, at=PAIR)
    holds(carrying("t_executioner 3"), BLADE + "1 10", {"B.hp": 60, "C.hp": 56}, at=PAIR)
    holds(carrying("t_executioner 3"), BLADE + "1", {"C.hp": 60}, at=NEAR)


def test_hunter():
    unit, far = carrying("t_hunter 1", "mw_tactical_knife"), {"B": (9, 5)}
    holds(unit, "A turn; A use Hunter at B; A skirmish B rolled 10 1; A move 7 5", {"B.hp": 58}, at=far)
    refused(unit, "A turn; A use Hunter at B; A boost 3 3", "must now attack", at=far)
    refused(unit, "A turn; A disengage; A use Hunter at B", "no attack left", at=far)
    refused(carrying("t_hunter 1"), "A use Hunter at B", "no Auxiliary melee")
    unit, throw = carrying("t_hunter 2", "mw_tactical_knife"), "A turn; A skirmish B rolled 10 1;"
    holds(unit, throw * 2, {"B.hp": 56}, at={"B": (10, 5)})
    refused(unit, throw, "beyond Thrown 5", at={"B": (11, 5)})
    unit = carrying("t_hunter 3", "mw_tactical_knife")
    holds(unit, "A skirmish B rolled 10 1 10 1", {"B.hp": 56}, at=NEAR)
    holds(unit, "A skirmish B rolled 9", {"B.hp": 60}, at=NEAR)


def test_exemplar_marks_aids_and_punishes():
    mark, at = f"A turn; {BLADE}1;", NEAR | {"F": (5, 7), "C": (5, 10)}
    aided = "F turn; F skirmish B with Gun rolled 1"
    holds(carrying("t_exemplar 1"), mark + aided + " 10", {"B.hp": 56}, at=at)
    holds(carrying("t_exemplar 1"), aided, {"B.hp": 60}, at=at)
    unit = carrying("t_exemplar 2")
    holds(unit, mark + "B turn; B skirmish F with Gun rolled 10 1 1 choose Blade", {"B.hp": 56}, at=at)
    holds(unit, mark + "B turn; B skirmish A with Blade rolled 1", {"B.hp": 60}, at=at)


def test_a_duel_binds_both():
    unit, at = carrying("t_exemplar 3"), NEAR | {"F": (12, 5)}
    duel, shot = f"A turn; {BLADE}1; A use Exemplar;", "B skirmish F with Gun rolled 15 "
    holds(unit, f"{duel} B turn; {shot} 6 6 6 6", {"F.hp": 20}, at=at, says="Duel -3")
    holds(unit, f"{duel} B turn; B ram A rolled 1; {shot} 1", {"F.hp": 16}, at=at)
    refused(unit, duel + "A move 3 5", "cannot move away", at=at)
    refused(unit, "A use Exemplar", "marked nobody")


def test_juggernaut():
    unit, run = carrying("t_juggernaut 1"), "A turn; A boost 6 5; A ram B rolled 9 1"
    holds(unit, run, {"B.at": (10, 5)}, at={"B": (7, 5)})
    holds(unit, "A ram B rolled 10", {"B.at": (7, 5)}, at=NEAR)
    unit = carrying("t_juggernaut 2")
    holds(unit, "A ram B rolled 10 4", {"B.hp": 56}, at={"A": (1, 5), "B": (0, 5)})
    holds(unit, "A ram B rolled 10 9", {"C.prone": True, "B.hp": 60}, at=NEAR | {"C": (7, 5)})
    holds(unit, "A ram B rolled 10", {"B.hp": 60}, at=NEAR)
    holds(unit, "A ram B rolled 10 4 choose push terrain", {"B.hp": 56})
    unit, charge = carrying("t_juggernaut 3"), "A turn; A use Juggernaut at 15 5 rolled "
    holds(unit, charge + "9 1", {"at": (9, 5), "B.prone": True, "heat": 4}, at={"B": (7, 5)})
    holds(unit, charge + "1", {"at": (6, 5), "B.prone": False}, at={"B": (7, 5)}, B={"size": 2})
    refused(unit, charge + "1; A boost 1 1", "Boost in this turn already", at={})
