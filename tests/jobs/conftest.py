import pytest

from dovetile.jobs import shifts, splitting


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.db"


@pytest.fixture
def restless(monkeypatch):
    """Small problems are split as large ones are, and each shift hands work back after its first slice."""
    monkeypatch.setattr(splitting, "_LIGHT_NODES", 0)
    monkeypatch.setattr(splitting, "_PARTS", 6)
    monkeypatch.setattr(splitting, "_MOST_PROBES", 0)
    monkeypatch.setattr(shifts, "_LONGEST_SECONDS", 0)
    monkeypatch.setattr(shifts, "_GIVING_SECONDS", 0)
