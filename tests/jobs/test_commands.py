import subprocess
import sys

import pytest

from tests.jobs.problems import EXAMPLES, NONOMINOES, PENTOMINOES, queens_text

SIX = EXAMPLES / "jigsaw" / "six.txt"


def test_count_and_status(dovetile, file):
    plain = dovetile("count", *PENTOMINOES)
    assert dovetile("count", *PENTOMINOES, "--checkpoint", file) == plain
    before = file.read_bytes()
    assert dovetile("count", *PENTOMINOES, "--checkpoint", file) == plain
    assert file.read_bytes() == before
    assert [path.name for path in file.parent.iterdir()] == [file.name]
    found = dovetile("status", file, "--json").json
    assert found["counts"] == {"total": "9356", "up_to_rotation": "4678", "up_to_symmetry": "2339"}
    assert (found["partial"], found["running"], found["fraction"]) == (False, False, 1)
    assert found["parts_done"] == found["parts"] > 1
    assert "Final count" in dovetile("status", file).out


def test_cover(dovetile, file, tmp_path):
    (text := tmp_path / "queens.dlx").write_text(queens_text(8))
    assert dovetile("cover", text, "--count", "--checkpoint", file, "--json").json["total"] == "92"
    assert dovetile("status", file, "--json").json["counts"] == {"total": "92"}
    assert dovetile("cover", text, "--count", "--estimate", "--json").json["estimate"]["total"] == "92"
    assert "--checkpoint goes with --count" in dovetile("cover", text, "--checkpoint", file).err


def test_jigsaw(dovetile, file):
    command = "jigsaw", SIX, "--count", "--size", "3x2", "--json"
    plain = dovetile(*command).json
    assert dovetile(*command, "--checkpoint", file).json == plain
    assert dovetile("status", file, "--json").json["counts"]["total"] == plain["total"] != "0"
    assert dovetile(*command, "--estimate").json["estimate"]["total"] == plain["total"]


def test_census(dovetile, file):
    assert dovetile("census", "--cells", 9, "--checkpoint", file, "--json").json["classes"] == NONOMINOES
    assert dovetile("status", file, "--json").json["counts"]["half_turn"] == "748"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["count", *PENTOMINOES, "--estimate", "--checkpoint", "a"], "doesn't go with --estimate"),
        (["count", *PENTOMINOES, "--estimate", "--cluster", "local"], "doesn't go with --estimate"),
        (["count", *PENTOMINOES, "--cluster", "4"], "'local' or a scheduler's address"),
        (["count", *PENTOMINOES, "--checkpoint", "."], "it is a folder"),
        (["count", *PENTOMINOES, "--checkpoint", "-"], "the name of a file"),
        (["count", *PENTOMINOES, "--checkpoint", "no/where"], "its folder does not exist"),
        (["jigsaw", SIX, "--checkpoint", "a"], "goes with --count"),
        (["census", "--cells", 5, "--checkpoint", "a", "-o", "b.jsonl"], "doesn't go with -o"),
        (["status", "missing"], "missing: cannot read the checkpoint: No such file"),
        (["status", SIX], "not a Dovetile checkpoint"),
    ],
)
def test_refusals(dovetile, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    outcome = dovetile(*arguments, "--json")
    assert (outcome.code, outcome.json["status"]) == (2, "error")
    assert cause in outcome.json["message"]
    assert not list(tmp_path.iterdir())


def test_a_plain_count_imports_none_of_this():
    script = f"""
import sys
from dovetile import cli
assert cli.run(["count", *{PENTOMINOES}]) == 0
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    modules = set(loaded.stdout.split())
    assert "dovetile.cover.counting" in modules
    assert not modules & {"dovetile.jobs", "dovetile.cli.long_runs", "sqlite3", "distributed", "dask"}
