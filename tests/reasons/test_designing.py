"""Hints, calendars and new puzzles."""

from calendar import monthrange

import pytest

import dovetile as dt
from dovetile import tuning
from dovetile.packing import generate
from dovetile.render.scenes.kit import loose_pieces
from tests.packing import oracle

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


def test_the_calendar_puzzle_has_its_published_24405_solutions_over_a_leap_year():
    """The board and pieces are those of DragonFjord's A-Puzzle-A-Day."""
    calendar = dt.load("examples/calendar.toml")
    dates = [(name, day + 1) for n, name in enumerate(MONTHS, 1) for day in range(monthrange(2024, n)[1])]
    totals = [calendar.leaving(name, str(day)).count(total_only=True, threads=1).total for name, day in dates]
    assert (sum(totals), min(totals)) == (24405, 7)


def test_leave_picks_the_day_and_the_picture_shows_it(dovetile, tmp_path):
    outcome = dovetile(
        "solve", "examples/calendar.toml", "--leave", "dec,25", "-o", tmp_path / "x.svg", "--json"
    )
    covered = {tuple(cell) for laid in outcome.json["placements"] for cell in laid["cells"]}
    assert set(dt.load("examples/calendar.toml").region) - covered == {(5, 1), (3, 5)}
    picture = (tmp_path / "x.svg").read_text()
    assert (">Dec<" in picture, ">25<" in picture, ">Jan<" in picture) == (True, True, False)
    assert "did you mean 'Dec'" in dovetile("solve", "examples/calendar.toml", "--leave", "Dek,25").err
    assert "--leave" in dovetile("solve", "examples/calendar.toml").err


def test_hints_reveal_one_solution_piece_by_piece():
    puzzle = dt.load("examples/head-start.toml")
    whole = puzzle.solve(seed=4).placements
    assert whole[:2] == list(puzzle.fixed)
    for n in (0, 1, 3, 10, 99):
        hint = puzzle.hint(n, seed=4)
        assert (hint.placements, hint.hidden) == (whole[: 2 + n], max(0, 10 - n))
    with pytest.raises(dt.InputError, match="hints"):
        puzzle.hint(-1)


def test_a_hint_on_the_command_line_gives_nothing_else_away(dovetile, tmp_path):
    out = dovetile("solve", "examples/head-start.toml", "--hint", 1, "-o", tmp_path / "hint.svg").out
    assert (out.count("-"), out.splitlines()[-1]) == (45, "9 more pieces to lay.")
    assert (tmp_path / "hint.svg").read_text().count("</text>") == 3
    assert dovetile("solve", "examples/cut-chessboard.toml", "--hint", 1).code == 5
    assert "only one of" in dovetile("solve", "examples/head-start.toml", "--hint", 1, "--all").err


def test_a_sheet_with_a_hint_still_has_every_piece():
    assert len(loose_pieces(dt.load("examples/head-start.toml").hint(1))) == 12


def test_the_command_makes_a_puzzle_with_one_solution(dovetile, tmp_path):
    path = tmp_path / "x.toml"
    outcome = dovetile(
        "generate", "--region", "8x8", "--piece-sizes", "4-6", "--seed", 4, "-o", path, "--json"
    )
    assert (outcome.code, outcome.json["file"]) == (0, str(path))
    puzzle = dt.load(path)
    assert puzzle.count().up_to_symmetry == 1
    assert len(puzzle.region) == sum(piece.count * len(piece.shape) for piece in puzzle.pieces) == 64
    assert {len(piece.shape) for piece in puzzle.pieces} <= {4, 5, 6}


def test_without_a_file_the_puzzle_is_printed(dovetile, tmp_path):
    (tmp_path / "x.toml").write_text(dovetile("generate", "--region", "5x5", "--piece-sizes", 5).out)
    assert dt.load(tmp_path / "x.toml") == generate("5x5", piece_sizes=5)


@pytest.mark.parametrize(
    ("region", "options"),
    [
        ("4x4", {}),
        ("4x4", {"moves": "slide"}),
        ("4x3", {"moves": "turn"}),
        ("4x3", {"grid": "hex"}),
        ("3x2", {"grid": "triangle"}),
        ("3x2x2", {}),
        (["###.##", "###.##", "##...."], {}),
    ],
)
def test_a_new_puzzle_has_one_solution_by_brute_force(region, options, monkeypatch):
    monkeypatch.setattr(oracle, "assume", bool)
    puzzle = generate(region, piece_sizes=(3, 5), seed=1, **options)
    assert len(oracle.classes(puzzle, oracle.solutions(puzzle))) == 1
    assert all(len(puzzle.region.grid.islands(piece.shape)) == 1 for piece in puzzle.pieces)
    assert {piece.moves for piece in puzzle.pieces} == {
        options.get("moves", puzzle.region.grid.default_moves)
    }


def test_a_seed_picks_the_puzzle():
    first, again, other = (generate("6x6", piece_sizes=(5, 7), seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_hopeless_request_stops_and_writes_nothing(dovetile, tmp_path, monkeypatch):
    monkeypatch.setattr(tuning, "DESIGN_WORK", 100_000_000)
    for flags in ([], ["--timeout", 0.05]):
        outcome = dovetile(
            "generate", "--region", "6x6", "--piece-sizes", 2, "-o", tmp_path / "x.toml", *flags
        )
        assert (outcome.code, list(tmp_path.iterdir())) == (3, [])


@pytest.mark.parametrize(
    ("region", "sizes", "words"),
    [
        ("8x8", "5", "64 cells, which pieces of 5 cannot add up to"),
        ("###.#/###..", "3-4", "an island of the region has 1 cell,"),
        ("8x8", "6-4", "run backwards"),
        ("8x8", "0-4", "from 1 up"),
        ("8x8", "big", "such as 4-6"),
    ],
)
def test_a_bad_request_is_an_error(dovetile, region, sizes, words):
    outcome = dovetile("generate", "--region", region, "--piece-sizes", sizes)
    assert outcome.code == 2
    assert words in outcome.err
