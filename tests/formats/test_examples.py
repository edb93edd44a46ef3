from pathlib import Path

import pytest

import dovetile as dt

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("pentominoes", 2339),
        ("scott", 65),
        ("soma", 240),
        ("hexiamonds", 156),
        ("tetrahexes", 9),
        ("cut-chessboard", 0),
    ],
)
def test_the_counts_that_the_examples_state(name, count):
    assert dt.load(EXAMPLES / f"{name}.toml").count().up_to_symmetry == count


@pytest.mark.parametrize("name", ["bedlam", "head-start"])
def test_the_others_have_a_solution(name):
    assert dt.load(EXAMPLES / f"{name}.toml").solve().status == "solved"


def test_the_calendar(dovetile):
    assert dovetile("count", EXAMPLES / "calendar.toml", "--leave", "Jan,1", "--json").json["total"] == "64"
