from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scramline.chance import Amount, Best, Pool, Sum, Total, convolve
from scramline.errors import InputError, OutOfReachError


def face_by_face(pool):
    return Counter(pool.score(faces) for faces in product(*(range(1, sides + 1) for sides in pool.dice())))


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("7", "7"),
        ("2d6", "2d6"),
        ("d6 + 4", "1d6+4"),
        ("2D", "2d6"),
        ("1D3 − 1", "1d3-1"),
        ("3-5", "0"),
        ("0d6+2", "2"),
    ],
)
def test_an_amount_is_read_as_people_write_it(text, plain):
    assert str(Amount.parse(text)) == plain


@pytest.mark.parametrize("text", ["", "d", "-3", "2d0", "101d6", "2d101", "1d6+", "2x6", "1d6+9999999", "9" * 5000])
def test_what_is_no_amount_or_past_a_limit_is_refused(text):
    with pytest.raises(InputError):
        Amount.parse(text)


def test_an_amount_is_never_below_zero():
    assert Total(title="Damage", amount=Amount.parse("1d6-3")).ways().to == {0: 3, 1: 1, 2: 1, 3: 1}


@given(st.integers(0, 4), st.integers(1, 6))
def test_a_sum_has_the_ways_that_its_faces_give(count, sides):
    assert Sum(count, sides).ways() == (face_by_face(Sum(count, sides)), sides**count)


@given(st.integers(1, 5), st.integers(1, 5), st.data())
def test_the_best_of_a_pool_has_the_ways_that_its_faces_give(count, sides, data):
    pool = Best(count, sides, data.draw(st.integers(1, count)))
    assert pool.ways() == (face_by_face(pool), sides**count)


def test_a_pool_read_as_multisets_has_the_ways_that_its_faces_give():
    class Check(Pool, frozen=True):
        def dice(self):
            return (8, 4, 4, 4)

        def score(self, faces):
            return faces[0] - max(faces[1:])

    assert Check().ways() == (face_by_face(Check()), 8 * 4**3)


def test_convolving_two_sums_gives_the_larger_sum():
    assert convolve(Sum(2).ways(), Sum(15).ways()) == Sum(17).ways()


def test_a_pool_too_large_to_count_is_refused():
    with pytest.raises(OutOfReachError):
        Best(200, 100, 100).ways()
