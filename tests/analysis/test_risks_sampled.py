"""A button whose risks are out of exact reach."""

import pytest
from playing import Played

from scramline.analysis import risks
from scramline.scenario.language import parse_line


def test_one_sampled_button_after_another(monkeypatch):
    played = Played("lancer", {"Atlas": {"max_hp": 10, "heat_cap": 6}}).run
    commands = [parse_line(f"Atlas heat {dice}", played.game, played.world).command for dice in ("3d6", "4d3")]
    exact = [risks.RiskCalculator(played.game, played.world).risks(command) for command in commands]
    monkeypatch.setattr(risks, "MOST_WORK", 3)
    card = risks.RiskCalculator(played.game, played.world)
    for command, truth in zip(commands, exact, strict=True):
        sampled = card.risks(command)
        assert not sampled.exact
        assert list(sampled.figures.values()) == pytest.approx(list(truth.figures.values()), abs=0.05)
