import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    """No test may touch the user's tables or packs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCRAMLINE_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True)
def _unsynced_tables(monkeypatch):
    """Syncing guards against power cuts, and on a busy disk takes most of a test's time. Real servers still do it."""
    monkeypatch.setattr("scramline.table.store.table_file.DURABLE", "PRAGMA synchronous = OFF")
