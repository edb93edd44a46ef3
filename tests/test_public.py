"""The public names: each is documented with an example that runs, and a program that uses them has types."""

import doctest
import inspect
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import dovetile as dt


def definitions():
    for package in (dt, dt.cover, dt.jigsaw, dt.jobs, dt.packing, dt.plane):
        for name in package.__all__:
            if callable(value := getattr(package, name)):
                yield value
                members = inspect.getmembers(value, inspect.isroutine) if inspect.isclass(value) else ()
                for method, member in members:
                    ours = (getattr(member, "__module__", None) or "").startswith("dovetile")
                    if ours and method[0] != "_" and "@private" not in (member.__doc__ or ""):
                        yield member


PUBLIC = {f"{value.__module__}.{value.__qualname__}": value for value in definitions()}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_docstring_names_each_parameter_and_has_an_example_that_runs(name):
    value = PUBLIC[name]
    if not (inspect.isclass(value) and value.__init__ is Exception.__init__):
        for parameter in inspect.signature(value).parameters.keys() - {"self"}:
            assert re.search(rf"^ +{parameter}: \S", value.__doc__, re.MULTILINE), parameter
    example = doctest.DocTestParser().get_doctest(value.__doc__, {"dt": dt}, name, None, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert tried and not failed


def test_a_users_program_runs_and_passes_a_strict_type_check(tmp_path):
    program = Path(__file__).with_name("typed_program.py")
    runpy.run_path(str(program))
    check = [sys.executable, "-m", "mypy", "--strict", "--config-file=", f"--cache-dir={tmp_path}", program]
    done = subprocess.run(check, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
