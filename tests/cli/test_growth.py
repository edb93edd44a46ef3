"""Large input is answered, or refused at once, in 1 GB."""

import json

import pytest

from tests.processes import capped


@pytest.mark.parametrize(
    "line",
    [
        "solve --pieces L3 --reuse --region 4000x4000 --timeout 1",
        "count --pieces pentominoes --reuse --region 300x300 --total-only",
        "classify 4000x4000",
        "plane X --size 4000x4000",
        "cut --size 3000x3000 --puzzle -",
        "solve --pieces L3 --reuse --region 900x900 --memory 200M",
    ],
)
def test_what_outgrows_the_memory_is_refused(line):
    refused = capped(*line.split(), "--threads=1") if "cut" not in line else capped(*line.split())
    assert refused.returncode == 2 and "--memory" in refused.stderr


def test_a_board_far_larger_than_its_pieces_is_not_drawn():
    done = capped("jigsaw", "examples/jigsaw/six.txt", "--size", "4000x4000")
    assert done.returncode == 5 and "16,000,000 cells" in done.stdout and len(done.stdout) < 1000


@pytest.mark.parametrize(
    "flags", [[], ["--spare"], ["--most"], ["--all", "--limit", "1"], ["--hint", "1800"]]
)
def test_dominoes_that_are_listed_one_by_one(flags):
    done = capped(
        "solve", "--pieces", ",".join(["##"] * 1800), "--region=60x60", *flags, "--json", "--threads=2"
    )
    assert len({laid["piece"] for laid in json.loads(done.stdout)["placements"]}) == 1800


@pytest.mark.parametrize("options", [30_000, 60_000])
def test_an_item_that_is_used_thousands_of_times(tmp_path, options):
    (tmp_path / "wide.dlx").write_text("30000|a\n" + "a\n" * options)
    done = capped("cover", tmp_path / "wide.dlx", "--json", "--threads=2")
    assert len(set(json.loads(done.stdout)["options"])) == 30_000
