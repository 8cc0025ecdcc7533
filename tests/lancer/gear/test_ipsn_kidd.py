"""The Kidd with the gear of its licence, the Taraxacum and the Störtebeker."""

from gear_kit import ARMS, carrying, holds, refused

PYLON, ROGER = 'A deploy "SMOKESTACK Heat Sink"', 'A use "Jolly Roger" action '
GUNS = [*ARMS, {"name": "Musket", "damage": "4 kinetic", "range": "range 10", "loading": True}]
EMPTIED = "A prefer Truesilver never; A turn; A skirmish B with Musket rolled 1; A turn; "


def test_rapid_deployment():
    unit = carrying("mf_kidd.rapid_deployment", "ms_smokestack_heatsink", "ms_omnibus_plate")
    holds(unit, f"A turn; {PYLON}; A stabilize", {}, says="makes that free")
    refused(unit, f'A turn; {PYLON}; A deploy "Omnibus Plate"; A stabilize', "only a quick")
    refused(unit, f"A turn; A turn; {PYLON}; A stabilize", "only a quick")


def test_reroute_power_and_recycle():
    unit, at = carrying("mf_kidd.reroute_power", "mf_kidd.recycle", "ms_smokestack_heatsink"), {"B": (3, 5)}
    laid, use = f"A turn; {PYLON} at 4 5; ", 'A use "Reroute Power" rolled 4'
    holds(unit, f"{laid}A turn; {use}; end turn; end fight", {"B.hp": 55}, at=at, says="a use back")
    assert "a use back" not in holds(unit, f"{laid}end turn; end fight", {}, at=at)
    refused(unit, laid + use, "earlier round", at=at)


def test_reroute_power_drains_a_mine():
    unit, laid = carrying("mf_kidd.reroute_power", "ms_spike_charges"), 'A turn; A deploy "Spike Mine" at 4 5; '
    use, at = 'A use "Reroute Power" rolled 4; ', {"F": (3, 5)}
    holds(unit, f"{laid}A turn; {use}F turn; F move 4 5", {"F.overshield": 5}, at=at, says="drains")
    refused(unit, laid + use, "earlier round", at=at)


def test_jolly_roger():
    unit, at = carrying("mf_kidd.passive", "ms_smokestack_heatsink"), {"F": (7, 5), "B": (12, 5), "C": (14, 5)}
    rise = f"A turn; {PYLON}; A bolster F; A free; A bolster F; B turn; B lock on F; A turn; "
    holds(unit, rise, {"Jolly Roger": 4}, at=at)
    holds(unit, f'{rise}{ROGER}"Plunder 3+" at 12 5', {"B.lock on": True, "C.lock on": False, "Jolly Roger": 1}, at=at)
    refused(unit, f'{rise}{ROGER}"Swindle 5+" at 12 5', "must show 5", at=at)
    full = 'A counter "Jolly Roger" 6; '
    holds(unit, f'{full}{ROGER}"Swindle 5+" at B C rolled 1 20', {"B.jammed": True, "C.jammed": False})
    holds(unit, f'{full}{ROGER}"Shiver Timbers 6" at 12 5 rolled 2 2 2 20', {"B.hp": 57, "C.hp": 60}, at=at)


def test_skull_and_bones():
    unit, at, on = carrying("mf_kidd.core"), {"B": (12, 5), "C": (14, 5)}, 'A core power; A counter "Jolly Roger" 6; '
    holds(unit, f'{on}{ROGER}"Plunder 3+" at 12 5', {"C.lock on": True}, at=at)
    holds(unit, f'{on}{ROGER}"Shiver Timbers 6" at B C rolled 2 2 2 1 1', {"B.hp": 54, "C.hp": 54}, at=at)


def test_blackspot():
    unit, swarm = carrying("mw_blackspot_targeting_laser"), {"weapons": [ARMS[0] | {"types": ["nexus"]}]}
    script = "A skirmish B rolled 10 1; F skirmish B rolled 9"
    holds(unit, script + " 1", {"B.hp": 54, "B.lock on": False}, F=swarm)
    holds(unit, script, {"B.hp": 58})
    holds(unit, "A skirmish B rolled 20 1 1", {"B.lock on": True})


def test_pebcac():
    unit, use = carrying("ms_pebcac"), "A use PEBCAC at F rolled "
    expected = {"F.impaired": False, "F.heat": 2, "F.hp": 18, "F.prone": True}
    holds(unit, f"B invade F rolled 19; {use}4; B invade F", expected)
    virus = {"name": "Virus", "actions": [{"name": "Virus", "activation": "quick tech"}]}
    hacker = {"gear": [virus | {"effects": ["on use at enemy: target gain impaired turns 1"]}]}
    holds(unit, f"B use Virus at F; F gain shredded; {use}4", {"F.impaired": False, "F.shredded": True}, B=hacker)
    holds(unit, use + "1", {"F.jammed": True})
    at = {"F": (8, 5), "B": (9, 5)}
    holds(unit, use + "2", {}, at=at, says="F is pushed")
    holds(unit, use + "3 15 4", {"B.hp": 56}, at=at)
    holds(unit, f"F heat 3; {use}5 6", {"F.heat": 0, "B.hp": 57}, at=at)
    holds(unit, f"F heat 3; {use}6", {"F.heat": 0})
    refused(unit, f"F gain jammed; {use}1", "Jammed")


def test_field_modifications():
    unit = carrying("ms_field_approved_brass_ignorant_modifications")
    use = 'A use "Field-Approved, Brass Ignorant Modifications" at F; '
    script = use + "F skirmish B rolled 1; F skirmish B rolled 10 1; F skirmish C rolled 10"
    holds(unit, script, {"B.hp": 56, "B.prone": True, "C.hp": 58}, B={"armor": 2}, C={"armor": 2}, says="F is pushed 1")


def test_omnibus_plate():
    unit, hit = carrying("ms_omnibus_plate", "ms_smokestack_heatsink"), '"A SMOKESTACK Heat Sink" damage 4 kinetic'
    holds(unit, f'A deploy "Omnibus Plate" at 6 5; {PYLON} at 6 5; {hit}', {"A SMOKESTACK Heat Sink.hp": 3}, at={})
    holds(unit, f'A deploy "Omnibus Plate" at 8 5; {PYLON} at 6 5; {hit}', {"A SMOKESTACK Heat Sink.hp": 1}, at={})


def test_forge_2():
    unit = carrying("ms_forge_2_subaltern_squad")

    def built(project):
        return f'A turn; A deploy "{project}" at 7 5; A turn; '

    holds(
        unit,
        'A turn; A deploy "Armor Pack" at 7 5; A move 6 5; A damage 4 kinetic',
        {"hp": 16, "A Armor Pack.hp": 5},
        at={},
    )
    holds(unit, built("Armor Pack") + "A move 6 5; A damage 4 kinetic", {"hp": 17}, at={})
    holds(unit, built("Damping Station") + "A damage 2 burn; A move 6 5; A damage 2 burn", {"hp": 18, "burn": 0}, at={})
    holds(unit, built("Snare Foam") + "A move 6 5", {"A Snare Foam.hp": 15}, at={}, says="(2 spaces")
    inside = built("Emplacement") + 'A move 6 5; A take "Enter the Emplacement"; '
    holds(unit, inside + "B turn; B skirmish A rolled 10 1 1", {"hp": 20}, at={"B": (12, 5)}, says="hard cover")
    holds(unit, inside + 'A take "Leave the Emplacement"; B turn', {"hp": 20}, at={}, says="no longer holds")
    refused(unit, 'A turn; A deploy "Armor Pack"; A deploy "Snare Foam"', "in this round")
    second = 'A turn; A deploy "Armor Pack" at 7 5; A overcharge; A deploy "Snare Foam" at '
    holds(unit, second + "8 5", {"A Snare Foam.hp": 5}, at={})
    refused(unit, second + "9 5", "beside the first", at={})


def test_smokestack():
    unit, laid = carrying("ms_smokestack_heatsink"), f"{PYLON} at 6 5; "
    holds(unit, laid + "A heat 5; B heat 2", {"heat": 0, "B.heat": 2, "hp": 20}, at={})
    holds(unit, laid + "A heat 5; A heat 3 rolled 3 1; A heat 1", {"heat": 1, "hp": 14}, at={})


def test_superlifter():
    unit = carrying("mf_lancaster_alt_taraxacum.roc_superlifter_flight_system")
    holds(
        unit, 'A counter "Size carried" 2; A turn; A move 7 5 altitude 2; end turn', {"heat": 3, "altitude": 2}, at={}
    )
    holds(unit, "A turn; A move 7 5; end turn", {"heat": 0}, at={})


def test_relay_coupling():
    unit, at = carrying("mf_lancaster_alt_taraxacum.relay_coupling"), {"F": (2, 5), "B": (10, 5)}
    holds(unit, "A bolster F; F lock on B", {"B.lock on": True}, at=at, F={"sensors": 3})
    refused(unit, "A bolster F; A turn; F turn; F lock on B", "Sensors", at=at, F={"sensors": 3})


def test_precision_fix():
    unit = carrying("mf_lancaster_alt_taraxacum.passive")
    holds(unit, "B gain invisible; A scan B; F skirmish B cover hard rolled 10", {"B.hp": 56})
    holds(unit, "A scan C; F skirmish B cover hard rolled 10 1 1", {"B.hp": 60})


def test_sensor_burst():
    unit, at = carrying("mf_lancaster_alt_taraxacum.core"), {"B": (9, 5), "C": (14, 5)}
    holds(unit, "A core power", {"B.lock on": True, "C.lock on": False, "core_power": False}, at=at, says="scans B")
    holds(unit, "A core power; end fight", {"core_power": True}, at=at)


def test_dynamic_reload_and_reprise():
    unit = carrying("mf_störtebeker.dynamic_reload", "mf_störtebeker.passive", weapons=GUNS)
    reprise = 'A use "Hopkins Doctrine" action Reprise at B rolled 10'
    holds(unit, f"{EMPTIED}A skirmish B with Blade rolled 20; {reprise}", {"B.hp": 52})
    refused(unit, f"{EMPTIED}A skirmish B with Gun rolled 20; {reprise}", "no weapon")


def test_renewal():
    unit, renew = carrying("mf_störtebeker", weapons=GUNS), 'A use "Hopkins Doctrine" action Renewal; end turn'
    holds(unit, f"{EMPTIED}A skirmish B with Gun rolled 1; {renew}", {}, says="reloads its Musket")
    assert "reloads" not in holds(unit, f"A turn; A skirmish B with Musket rolled 1; {renew}", {})
    refused(unit, EMPTIED + renew, "needs a Skirmish")


def test_truesilver():
    unit = carrying("mf_störtebeker.truesilver", "mf_störtebeker.core", "mw_power_knuckles")
    holds(unit, "A skirmish B rolled 10 1 1; A skirmish C rolled 10 1", {"B.hp": 58, "B.prone": True, "C.prone": False})
    holds(unit, "A core power", {"Truesilver": 4})
    holds(unit | {"weapons": GUNS}, "A skirmish B with Musket rolled 10", {"B.hp": 56}, B={"armor": 2})
