"""The files here were written by release 0.1.0, and must never be made again. Their counts are its own."""

from pathlib import Path

import pytest

HERE = Path(__file__).parent
COUNTS = {
    "coloured-1.toml": (98, 98, 98),
    "coloured-1.json": (98, 98, 98),
    "coloured-1.xmpuzzle": (98, 98, 98),
    "fixed-1.toml": (16, 16, 16),
    "hex-1.toml": (30, 17, 17),
    "triangle-1.toml": (15, 11, 11),
    "soma-1.xmpuzzle": (11520, 480, 240),
}


@pytest.mark.parametrize("name", COUNTS)
def test_a_puzzle_file_gives_the_same_counts(dovetile, name):
    _, *counts = dovetile("count", HERE / name, "--json").json.values()
    assert tuple(map(int, counts)) == COUNTS[name]


def test_a_puzzle_file_opens_whole():
    import dovetile as dt

    toml, json, burrtools = (
        dt.load(HERE / f"coloured-1.{ending}") for ending in ("toml", "json", "xmpuzzle")
    )
    assert toml == json == burrtools
    assert (toml.labels, toml.max_holes, toml.fits) == ({"door": (1, 0)}, 1, {("red", "red")})
    assert [(piece.name, piece.count) for piece in toml.pieces] == [("dot é", (1, 2)), ("L", "any")]


def test_an_exact_cover_and_a_jigsaw_give_the_same_answers(dovetile):
    assert dovetile("cover", HERE / "coloured-1.dlx", "--count", "--json").json["total"] == "98"
    assert dovetile("jigsaw", HERE / "jigsaw-1.txt").out.split()[:6] == ["5^3", "6^2", "1^3", "3", "4^1", "2"]
