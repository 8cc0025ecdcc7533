"""Values and their errors, in words."""

import msgspec
import pytest

from scramline.game.values import reworded, spoken
from scramline.web.api.playing import NewUnit


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"name": "A", "copies": 0}, "copies: expected a whole number of 1 or more"),
        ({"name": "A", "copies": "two"}, "copies: expected a whole number, not text"),
        ({"copies": 2}, "name is missing: add it"),
        ({"name": "A", "colour": 2}, "there is no key colour: take it out"),
    ],
)
def test_msgspecs_messages_name_no_python_type(given, said):
    with pytest.raises(msgspec.ValidationError) as raised:
        msgspec.convert(given, NewUnit)
    assert reworded(str(raised.value)) == said


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (True, "yes"),
        ((), "none"),
        (0, "0"),
        (0.5, "0.5"),
        (("Laser", "Rifle"), "Laser, Rifle"),
        ((("Ammo", 2),), "Ammo 2"),
    ],
)
def test_a_value_is_said_without_brackets(value, said):
    assert spoken(value) == said
