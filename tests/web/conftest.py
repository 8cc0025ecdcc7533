import pytest
from serving import Server

SCENARIO = """
game = "lancer"
units.Atlas = { max_hp = 10, heat_cap = 6 }
units.Boreas = { max_hp = 12, heat_cap = 8 }
units.Hornet = { kind = "npc", max_hp = 977, heat_cap = 8 }
units.Ghost = { kind = "npc", max_hp = 9, heat_cap = 8, hidden = true }
"""


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served"), "--public-url", "https://mechs.example") as server:
        yield server


@pytest.fixture
def table(server):
    return server.table(scenario=SCENARIO)


@pytest.fixture
def api(table):
    return f"/api/tables/{table}"
