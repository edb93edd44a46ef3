import pytest

from dovetile import tuning


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.db"


@pytest.fixture
def restless(monkeypatch):
    """Small problems are split as large ones are, and each shift hands work back after its first slice."""
    monkeypatch.setattr(tuning, "LIGHT_NODES", 0)
    monkeypatch.setattr(tuning, "PARTS", 6)
    monkeypatch.setattr(tuning, "SPLITTING_PROBES", 0)
    monkeypatch.setattr(tuning, "LONGEST_LEASE_SECONDS", 0)
    monkeypatch.setattr(tuning, "GIVING_SECONDS", 0)
