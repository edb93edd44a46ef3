import json
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from dovetile import cli

settings.register_profile(
    "dovetile", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("dovetile")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def dovetile(capsys):
    """Runs the command line in this process: ``dovetile("catalog", "--json").json``."""

    def run(*arguments):
        code = cli.run([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture
def always_planned(monkeypatch):
    """Small counts go to the planner and the runner too, as large ones do."""
    monkeypatch.setattr("dovetile.cover.counting.quick_count", lambda *_: None)
