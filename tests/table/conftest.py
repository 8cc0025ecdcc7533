from random import Random

import pytest
from tabling import Person, new_table

from scramline.table import Library
from scramline.table.play import table_play


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr(table_play, "DICE", Random(0))


@pytest.fixture
def library(tmp_path):
    library = Library(tmp_path / "data")
    yield library
    library.close()


@pytest.fixture
def reopen(library):
    """The same table, as a server that has just started would find it."""

    def reopened(table):
        library.close()
        library.__init__(library.folder)
        return library.table(table.id)

    return reopened


@pytest.fixture
def table(library):
    return new_table(library)


@pytest.fixture
def gm(table):
    return Person(table)


@pytest.fixture
def ann(table):
    return Person(table, "Ann", ["Atlas"])


@pytest.fixture
def bo(table):
    return Person(table, "Bo", ["Boreas"])
