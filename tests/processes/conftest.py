import pytest


@pytest.fixture(autouse=True)
def away_from_the_checkout(tmp_path, monkeypatch):
    """Children import nothing from the current folder, and they need `tests.processes.jobs`."""
    monkeypatch.chdir(tmp_path)
