"""Small random scenarios in both games."""

from hypothesis import strategies as st
from playing import scenario

# Few wound dice, or brute force would not finish.
POPGUN = {"name": "popgun", "armour": [1] * 7, "range": [0] * 5, "wounds": 1}
LANCER_LINES = [
    "Atlas heat 1d3+2", "Atlas heat 5 self", "Atlas damage 1d4+2 energy", "Atlas damage 2 burn", "Atlas overcharge",
    "Atlas stabilize if heat >= 3 or exposed", "Atlas retry", "Atlas shutdown if round > 1", "Atlas boot",
    "Atlas eject if countdown == 0", "Atlas turn", "end turn", "Atlas self destruct 1 if stress == 1",
    "Atlas set heat 0 if impaired", "full repair if Atlas.destroyed",
]  # fmt: skip
TRAVELLER_MOVES = [
    "Kestrel move +1",
    "Bastion evade if round == 2",
    "Bastion close Kestrel",
    "Kestrel move -2 if pp > 4",
]
TRAVELLER_SHOTS = [
    "Kestrel fire Bastion pp up to 2 side", "Kestrel fire enemy rear if not beaten", "Kestrel fire Bastion dm 4 front",
]  # fmt: skip


@st.composite
def lancer(draw):
    atlas = {
        "max_hp": draw(st.integers(4, 8)),
        "heat_cap": draw(st.integers(4, 6)),
        "heat": draw(st.integers(0, 4)),
        "max_stress": 3,
        "max_structure": 2,
        "stress": draw(st.integers(2, 3)),
        "armor": draw(st.integers(0, 1)),
        "engineering": draw(st.integers(0, 4)),
        "overcharge": draw(st.integers(0, 1)),
    }
    plan = draw(st.lists(st.sampled_from(LANCER_LINES), min_size=2, max_size=4, unique=True))
    options = {"edition": draw(st.sampled_from(["basic", "errata"]))}
    return scenario("lancer", {"Atlas": atlas}, plan="\n".join(plan), rounds=2, options=options)


@st.composite
def traveller(draw):
    gun = POPGUN | {"anti_armour": draw(st.booleans()), "powered": draw(st.booleans())}
    worn = {name: draw(st.integers(0, 1)) for name in ("power_hits", "visor_hits", "gun_hits", "lights_hits")}
    bastion = draw(st.sampled_from([{"small_arms": 16, **worn}, {"kind": "person", "weapon": "rifle"}]))
    units = {
        "Kestrel": {"weapon": "popgun", "pp": draw(st.integers(3, 8))},
        "Bastion": bastion | {"band": 2, "upp": "324777"},
    }
    plan = [*draw(st.lists(st.sampled_from(TRAVELLER_MOVES), max_size=1)), draw(st.sampled_from(TRAVELLER_SHOTS))]
    options = {"weapons": [gun], "dark": draw(st.booleans())}
    return scenario("traveller", units, plan="\n".join(plan), rounds=draw(st.integers(1, 2)), options=options)


scenarios = st.one_of(lancer(), traveller())


def _duel(atlas, plan, hornet=(), rounds=1):
    units = {
        "Atlas": {"max_hp": 6, "heat_cap": 4, "at": [0, 0], **atlas},
        "Hornet": {"kind": "npc", "max_hp": 5, "heat_cap": 3, "at": [1, 0], "weapons": [STINGER], **dict(hornet)},
    }
    return scenario("lancer", units, plan=plan, rounds=rounds)


STINGER = {"name": "Stinger", "damage": "3 energy"}
DART = {"name": "Dart", "damage": "1d2+1 kinetic", "reliable": 1, "heat": 1}
TORCH = {"name": "Torch", "damage": "2 burn", "loading": True}
# Small dice, as brute force plays every face.
ATTACKS = {
    "an exchange": _duel({"weapons": [DART], "hp": 4}, "Atlas skirmish Hornet\nHornet skirmish Atlas", rounds=2),
    "a barrage with burn": _duel({"weapons": [STINGER, TORCH]}, "Atlas barrage Hornet", {"armor": 1}),
    "lock on and cover": _duel(
        {"weapons": [STINGER]}, "Atlas lock on Hornet\nAtlas skirmish Hornet cover soft", rounds=2
    ),
    "invades": _duel({}, "Atlas invade Hornet\nHornet invade Atlas", rounds=2),
    "a brace": _duel({"hp": 2, "brace": "auto", "max_structure": 2}, "Hornet skirmish Atlas", rounds=2),
    "gear on heat": _duel(
        {"gear": ["Reactor Stabilizer", "Armory-Sculpted Chassis"], "heat": 2, "overcharge": 1}, "Atlas overcharge"
    ),
    "gear on damage": _duel({"gear": ["Custom Paint Job"], "hp": 1}, "Hornet skirmish Atlas", rounds=2),
}
