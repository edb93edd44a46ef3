"""A result claims no more than was found, and no call makes a silent choice."""

import csv
import io
from xml.etree import ElementTree

import pytest

import dovetile as dt
from dovetile.cover import Problem
from dovetile.jigsaw import EdgePuzzle, cut
from tests.jigsaw.boxes import box


def test_only_a_solved_result_is_true():
    jigsaw, pentominoes = cut("3x3").puzzle, dt.Puzzle("20x3", dt.PENTOMINOES)
    calls = [pentominoes.solve, pentominoes.count, pentominoes.most, jigsaw.solve, jigsaw.count]
    calls += [lambda **limit: dt.classify(["##"], **limit), lambda **limit: dt.plane.census(4, **limit)]
    assert all(call() and not call(timeout=0) for call in calls)
    assert not dt.load("examples/cut-chessboard.toml").solve()
    assert not EdgePuzzle(jigsaw.pieces[1:]).solve()
    assert not cut("4x4", labels=1).puzzle.solve()


def test_an_unfinished_checkpoint_is_stopped(dovetile, tmp_path):
    long = [
        "count",
        "--pieces",
        "one-sided-pentominoes",
        "--region",
        "10x9",
        "--checkpoint",
        tmp_path / "k.db",
    ]
    for seconds in (1, 4, 16):
        if not (tmp_path / "k.db").exists():
            dovetile(*long, "--timeout", seconds)
    shown = dovetile("status", tmp_path / "k.db", "--json")
    assert (shown.code, shown.json["status"]) == (3, "stopped") and not dt.jobs.status(tmp_path / "k.db")


@pytest.mark.parametrize(
    ("culprit", "function"),
    [
        ("key", lambda side: abs(side) + 100 * (side == 7)),
        ("key", lambda side: abs(side) % 3 if side != 7 else 0),
        ("key", lambda side: {7: 8, 8: 7}.get(side, abs(side))),
        ("kind", lambda side: "tab" if side > 0 or side == -7 else "blank"),
        ("kind", lambda side: "tab" if {-7: 1, 8: -1}.get(side, side) > 0 else "blank"),
    ],
)
def test_a_key_or_kind_that_parts_two_mates_is_an_error(culprit, function):
    pieces, asked = box(4, 4), []
    with pytest.raises(dt.InputError, match=f"side of piece .* and .* fit, but {culprit} keeps"):
        dt.solve_jigsaw(
            pieces, lambda a, b: asked.append(frozenset((a, b))) or a == -b, **{culprit: function}
        )
    assert len(set(asked)) == len(asked)


def test_a_mapping_is_never_read_as_its_keys():
    with pytest.raises(dt.InputError, match="named options"):
        Problem({"A": [1, 2], "B": [2, 3]})
    with pytest.raises(dt.InputError, match="clockwise"):
        dt.JigsawPiece("A", dict.fromkeys("nesw", 1))
    pieces = [dt.JigsawPiece(n, [0, side, 0, 0]) for n, side in enumerate(("ab", "cd"))]
    assert EdgePuzzle(pieces, fit={"ab": "cd"}).solve()
    assert dt.Puzzle("2x1", [dt.Polyomino("##")], fixed={"A": [(0, 0), (1, 0)]}).fixed[0].name == "A"


def test_a_drawing_of_triangles_is_no_polyomino():
    with pytest.raises(dt.InputError, match="triangle grid"):
        dt.Polyomino(["^v^"])


def written(dovetile, tmp_path, name, ending):
    import json

    (tmp_path / "p.json").write_text(json.dumps({"region": "1x1", "pieces": [{"shape": "#", "name": name}]}))
    assert dovetile("solve", tmp_path / "p.json", "-o", tmp_path / f"x{ending}").code == 0
    return (tmp_path / f"x{ending}").read_text("utf-8-sig")


@pytest.mark.parametrize("name", ["a\xa0b", "می\u200cخ", "👩\u200d🔬", "a\u202fb", "x\xady", "\u3000a"])
def test_joiners_and_special_spaces_reach_files_whole(dovetile, tmp_path, name):
    assert name in ElementTree.fromstring(written(dovetile, tmp_path, name, ".svg")).itertext()
    assert name in written(dovetile, tmp_path, name, ".csv")


@pytest.mark.parametrize("name", ["x;=1+1;", "x,@a", "x |-2", "x\t+1", 'x;"=1"', " =1", "x:=1", "x; =1"])
def test_no_separator_makes_a_csv_cell_a_formula(dovetile, tmp_path, name):
    table = written(dovetile, tmp_path, name, ".csv")
    for separator in ",;\t|: ":
        heeding_quotes = next(csv.reader(io.StringIO(table), delimiter=separator))
        for cell in heeding_quotes + table.split(separator):
            assert not cell.lstrip('" ').startswith(tuple("=+-@"))
