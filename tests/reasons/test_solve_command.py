"""``dovetile solve`` on puzzles with no solution."""

import json
from xml.etree import ElementTree

CUT = "examples/cut-chessboard.toml"


def fills(path):
    return [shape.get("fill") for shape in ElementTree.parse(path).iterfind(".//{*}path")]


def test_the_colouring_is_told_printed_and_drawn(dovetile, tmp_path):
    outcome = dovetile("solve", CUT, "-o", tmp_path / "why.svg")
    words, board, key = outcome.out.split("\n\n")
    assert outcome.code == 5
    assert words.startswith("No solution: each domino covers one dark and one light cell")
    assert (board.count("#"), board.count("o")) == (32, 30)
    assert key.splitlines() == ["# 32 dark cells, of weight -1", "o 30 light cells, of weight 1"]
    drawn = fills(tmp_path / "why.svg")
    assert sorted(map(drawn.count, set(drawn))) == [30 + 1, 32 + 1]  # each has a square in the key


def test_many_weights_are_written_on_their_cells(dovetile, tmp_path):
    arguments = ["--pieces", "T4", "--reuse", "--region", "8x6", "-o", tmp_path / "why.svg", "--json"]
    weights = [weight for _, weight in dovetile("solve", *arguments).json["reason"]["cells"]]
    texts = [text.text for text in ElementTree.parse(tmp_path / "why.svg").iterfind(".//{*}text")]
    assert [int(text) for text in texts[:48] if text != "0"] == weights


def test_a_name_in_a_reason_stays_text(dovetile, tmp_path):
    pieces = [{"name": "<b>{}\x1b[2J", "shape": "####"}, {"shape": "##/##"}]
    (tmp_path / "p.json").write_text(json.dumps({"region": "###/###/##.", "pieces": pieces}))
    assert (
        "<b>{}\\x1b[2J must be used" in dovetile("solve", tmp_path / "p.json", "-o", tmp_path / "x.svg").out
    )
    assert "<b>{}" in ElementTree.parse(tmp_path / "x.svg").find("{*}title").text


def test_listing_every_solution_of_none_gives_the_reason(dovetile):
    outcome = dovetile("solve", CUT, "--all", "--json")
    assert (outcome.code, outcome.json["reason"]["kind"]) == (5, "weights")


def test_listing_prints_one_object_a_line(dovetile):
    arguments = ["solve", "--pieces", "dominoes", "--reuse", "--region", "4x4", "--all", "--json"]
    for flags, expected in (([], 36), (["--distinct"], 9), (["--limit", 5], 5)):
        lines = dovetile(*arguments, *flags).out.splitlines()
        assert [json.loads(line)["status"] for line in set(lines)] == ["solved"] * expected
