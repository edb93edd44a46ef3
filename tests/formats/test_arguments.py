"""PUZZLE on the command line, seen through ``export``."""

import io
import subprocess
import sys

import pytest

import dovetile as dt


@pytest.fixture
def puzzle(dovetile, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        outcome = dovetile("export", *arguments, "-o", "out.json", "--json")
        return dt.load("out.json") if outcome.code == 0 else outcome.json["message"]

    return run


def test_a_list_holds_sets_names_drawings_and_files(puzzle, tmp_path):
    (tmp_path / "mine.txt").write_text("My pieces\n\nQQ.R\nQ..R\n")
    found = puzzle("--pieces", "Dominoes, t4,X,-*-/***,2x2,mine.txt", "--region", "10 × 6")
    sizes = {piece.name: len(piece.shape) for piece in found.pieces}
    assert sizes == {"D": 2, "T4": 4, "X": 5, "A": 4, "O": 4, "Q": 3, "R": 2}
    assert len(found.region) == 60


@pytest.mark.parametrize(
    ("pieces", "region", "grid", "cells"),
    [
        ("soma", "3x3x3", "cube", 27),
        ("pentominoes", "5x4x3", "cube", 60),
        ("tetrahexes", "7x4", "hex", 28),
        ("hexiamonds", "6x6", "triangle", 72),
        ("dominoes", ".##/##.", "square", 4),
        ("soma", "##//##", "cube", 4),
    ],
)
def test_the_grid_follows(puzzle, pieces, region, grid, cells):
    found = puzzle("--pieces", pieces, "--region", region)
    assert (found.grid, len(found.region)) == (grid, cells)


def test_flags_change_every_piece(puzzle, monkeypatch):
    (piece,) = puzzle("--pieces", "L", "--region", "5x2", "--reuse", "--moves", "turn").pieces
    assert (piece.count, piece.moves) == ("any", "turn")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b'region = "5x2"\npieces = "L"')))
    assert puzzle("-", "--spare").pieces[0].count == (0, 1)


def test_closed_standard_input_is_bad_input(puzzle, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert puzzle("-") == "standard input: cannot read it: it is closed"


def test_leaving_labelled_cells(puzzle, tmp_path):
    (tmp_path / "p.toml").write_text('region = "3x1"\npieces = "monominoes"\nlabels = "Dec 24 25"')
    assert puzzle("p.toml", "--leave", "dec, 25").region == ((1, 0),)
    assert "did you mean 'Dec'" in puzzle("p.toml", "--leave", "Decc")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "give a puzzle file"),
        ("--pieces soma", "both --pieces and --region"),
        ("p.toml --pieces soma", "not both"),
        ("nowhere.toml", "nowhere.toml: cannot read it"),
        ("--pieces pentominos --region 5x5", "did you mean 'pentominoes'"),
        ("--pieces T6 --region 5x5", "no piece is named 'T6'"),
        ("--pieces V3 --region 5x5", "no piece is named 'V3'; those of that size are I3, L3"),
        ("--pieces a.txt --region 5x5", "a.txt: cannot read it"),
        ("--pieces L --region boards/first", "boards/first: cannot read it"),
        ("--pieces L --region levels/level1", "levels/level1: cannot read it"),
        ("--pieces L --region board", "board: cannot read it"),
        ("--pieces L --region 10x", "not a size"),
        ("--pieces L --region 10", "not a size"),
        ("--pieces L --region -3x4", "not a size"),
        ("--pieces L --region 2.5x4", "not a size"),
        ("--pieces L --region 10,6", "not a size"),
        ("--pieces L --region 2x2x2x2", "not a size"),
        ("--pieces L --region 5x5 --reuse --spare", "not both"),
        ("--pieces L --region 5x5 --moves trun", "did you mean 'turn'"),
        ("--pieces L,tetrahexes --region 5x5", "cannot lie on the hex grid"),
    ],
)
def test_mistakes(puzzle, arguments, message):
    assert message in puzzle(*arguments.split())


def test_a_mistyped_path_is_no_drawing_of_pieces(puzzle, tmp_path):
    (tmp_path / "sets").mkdir()
    assert "sets/set1: cannot read it" in puzzle("--pieces", "sets/set1", "--region", "4x2")
    assert len(puzzle("--pieces", "aabc/abbc", "--region", "4x2").pieces) == 3


def test_a_set_and_a_size_load_no_reader():
    program = (
        "import sys; from dovetile.cli import output, puzzle_input as p;"
        "p.pieces_and_region('pentominoes', '20x3', None); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert {"tomllib", "json", "PIL", "xml", "csv", "gzip", "dovetile.formats.shapes"}.isdisjoint(
        loaded.split()
    )


def test_a_file_named_like_a_piece_is_not_passed_over(dovetile, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "f").write_text("###\n")
    refused = dovetile("solve", "--pieces", "f", "--region", "3x1")
    assert refused.code == 2 and "./f" in refused.err
    assert dovetile("solve", "--pieces", "./f", "--region", "3x1").code == 0
