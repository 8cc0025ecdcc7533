"""The pickers that write an effect, and the sentence that reads it back."""

import pytest
from gear_kit import holds, odds, with_effects

from scramline.errors import EndlessError, InputError, RefusedError
from scramline.lancer.effects.facts import OTHER_FACTS, SHOT_FACTS, UNIT_FACTS
from scramline.lancer.effects.reading import read_effect
from scramline.lancer.effects.sentences import deeds_in_words
from scramline.lancer.effects.verbs import VERBS
from scramline.lancer.effects.vocabulary import MOMENTS
from scramline.lancer.view.homebrew.draft import draft_of


def picked(**picks):
    return draft_of({f"pick.{key.replace('_', '.')}": value for key, value in picks.items()}, weapon=False)


def pickers(draft):
    return {picker.key: picker for _, row in draft.rows for picker in row}


def offered(draft, key):
    return [option.key for option in pickers(draft)[key].options]


def test_three_picks_write_a_save_against_stunned():
    draft = picked(when_moment="crit", do="save", do_save_1_gain_status="stunned")
    assert draft.line == "on crit: target save hull gain stunned turns 1"
    assert draft.sentence == (
        "When the owner crits, the target makes a Hull save, and if it fails becomes Stunned "
        "until the end of its next turn."
    )


def test_every_word_of_the_vocabulary_can_be_picked_and_comes_back_from_its_line():
    assert {moment.noun for moment in MOMENTS} <= set(offered(picked(), "when.moment"))
    verbs, facts = set(), set()
    for moment in ("always", "attack", "incoming damage", "save"):
        for key, met in (("do", verbs), ("if", facts)):
            for word in set(offered(picked(when_moment=moment), key)) - met:
                met.add(word)
                draft = picked(when_moment=moment, **{key: word})
                assert not draft.error, draft.line
                assert draft_of({"text": draft.line}, weapon=False).rows, draft.line
    assert verbs | set(offered(picked(when_moment="hit"), "do")) == set(VERBS)
    assert facts >= {*UNIT_FACTS, *SHOT_FACTS, *OTHER_FACTS}


def test_only_what_makes_sense_at_the_moment_is_offered():
    assert "bonus" not in offered(picked(when_moment="turn start"), "do")
    assert "damage" not in offered(picked(when_moment="always"), "do")
    assert picked(when_moment="being hit", do="heat").line == "on being hit: attacker heat 2"
    assert (
        picked(when="ally", when_moment="being hit", do="overshield").line == "when an ally is hit: ally overshield 2"
    )


def test_a_typed_line_sets_the_pickers_or_says_why_not():
    draft = draft_of({"text": "Once a round, On Hit if target not Danger_Zone: bonus 1D6 energy; cool 1"}, False)
    values = {key: picker.value for key, picker in pickers(draft).items()}
    assert (values["if"], values["if.truth"], values["do.bonus.amount"]) == ("danger zone", "not", "1D6")
    beyond = draft_of({"text": "on hit or miss: heat 1"}, False)
    assert not beyond.rows and beyond.sentence == "When the owner hits or the owner misses, the owner takes 1 heat."
    assert "did you mean" in draft_of({"text": "on crit: target gain stuned"}, False).error


@pytest.mark.parametrize(
    "typed", ["Once per Round, on a Crit : Mark “A: b; c”.", 'once a round on crit:mark "A: b; c";']
)
def test_an_effect_reads_the_same_as_people_type_it(typed):
    meant = "Once a round, when the owner crits, the owner is marked “A: b; c” for the fight."
    assert draft_of({"text": typed}, False).sentence == meant


def test_an_offer_says_what_it_would_do_and_to_whom():
    unit = with_effects("may, on hit: target save agility damage 1d6 energy half gain prone")
    words = "use it, so that B makes an Agility save, and if it fails takes 1d6 energy and becomes Prone"
    assert words in str(odds(unit, "A skirmish B", "B.prone"))
    assert deeds_in_words(read_effect("on use: enemies within 2 push 1")) == "each enemy within 2 is pushed 1"


def test_a_line_adds_replaces_and_removes_an_effect():
    unit, write = with_effects(), 'A effect gun "on hit: target gain prone"; '
    holds(unit, write + "A skirmish B rolled 15", {"B.prone": True})
    holds(unit, write + "A skirmish B with Blade rolled 15", {"B.prone": False})
    holds(
        unit, write + 'A effect Gun "on hit: heat 2" replace 1; A skirmish B rolled 15', {"B.prone": False, "heat": 2}
    )
    holds(unit, write + "A effect Gun remove 1; A skirmish B rolled 15", {"B.prone": False})
    assert float(odds(unit, write + "A skirmish B", "B.prone").asked["B.prone"]) == 0.55


def test_an_npcs_copies_share_its_effect_unless_it_says_only():
    write, fire = 'B effect Gun "on hit: target gain prone"', "; C skirmish A rolled 15"
    holds(with_effects(), write + fire, {"prone": True})
    holds(with_effects(), f"{write} only{fire}", {"prone": False})
    holds(with_effects(), f"{write}; F skirmish B rolled 15", {"B.prone": False})


def test_a_line_makes_an_item_and_takes_it_away():
    spikes = 'A equip Spikes effect "on being hit: attacker heat 2"; '
    holds(with_effects(), spikes + "B skirmish A rolled 15", {"B.heat": 2})
    holds(with_effects(), "A equip Maul damage 7 kinetic threat 1; A skirmish B with Maul rolled 15", {"B.hp": 53})
    holds(with_effects(), spikes + "A unequip Spikes; B skirmish A rolled 15", {"B.heat": 0})


@pytest.mark.parametrize(
    ("line", "error", "cause"),
    [
        ('A effect Gun "on heat: heat 1"', EndlessError, "without end"),
        ('A effect Gun "on dealing damage: target damage 1 energy"', EndlessError, "without end"),
        ('A effect Gun "on crti: heat 1"', InputError, "did you mean"),
        ("A effect Gun on hit if melee: heat 1", InputError, "in quotes"),
        ('A effect Gnu "on hit: heat 1"', InputError, "no item"),
        ("A effect Gun remove 1", RefusedError, "no effect number 1"),
        ("A equip Gun", InputError, "name is taken"),
        ("A equip Maul damage 1d6 kinetic", RefusedError, "range"),
    ],
)
def test_a_bad_line_names_its_cause(line, error, cause):
    with pytest.raises(error, match=cause):
        holds(with_effects(), line, {})
