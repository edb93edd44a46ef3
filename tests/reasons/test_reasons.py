"""The reasons that ``solve`` gives, and that counts, listings and ``tile_polyominoes`` profit by."""

import subprocess
import sys
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dovetile as dt
from dovetile.geometry.grids import GRIDS
from dovetile.geometry.shapes import shape_on
from dovetile.packing.claims import reason_fault
from dovetile.packing.strategy import Decision
from dovetile.render.scenes.packing import scene_of
from dovetile.search.budget import Budget
from tests.packing import oracle
from tests.reasons.boards import cut_square, puzzle, reusing, two_rooms, weights_hold

TRIANGLE = "...^.../..^v^../.^v^v^./^v^v^v^"
COLOURED = {
    "dominoes in 8x8, cut": lambda: reusing("dominoes", cut_square(8)),
    "dominoes in 20x20, cut": lambda: reusing("dominoes", cut_square(20)),
    "dominoes in 100x100, cut": lambda: reusing("dominoes", cut_square(100)),
    "dominoes in two small rooms": lambda: reusing("dominoes", two_rooms(8)),
    "dominoes in two large rooms": lambda: reusing("dominoes", two_rooms(50)),
    "T in 10x10": lambda: reusing("T4", "10x10"),
    "T in 30x30": lambda: reusing("T4", "30x30"),
    "I in 10x10": lambda: reusing("I4", "10x10"),
    "I in 50x50": lambda: reusing("I4", "50x50"),
    "hexominoes in 15x14": lambda: puzzle("hexominoes", "15x14"),
    "spare hexominoes in 15x14": lambda: puzzle("hexominoes", "15x14", count=(0, 1)),
    "L in 14x14": lambda: reusing("L4", "14x14"),
    "bars of 7 in a cut 22x22 with a stub": lambda: reusing("7x1", [*cut_square(22), (22, 3)]),
    "de Bruijn's bricks in 6x6x6": lambda: reusing("1x2x4", "6x6x6"),
    "diamonds in a triangle": lambda: reusing("diamonds", TRIANGLE),
    "T in 8x6, by single cells": lambda: reusing("T4", "8x6"),
    "31 dominoes, counted": lambda: puzzle("dominoes", cut_square(8), count=31),
    "an optional cell that does not help": lambda: reusing("dominoes", cut_square(8), optional=[(1, 1)]),
}


@pytest.mark.parametrize("name", COLOURED)
def test_a_colouring_is_found_and_holds(name):
    board = COLOURED[name]()
    reason = board.solve().reason
    assert reason.kind == "weights"
    assert weights_hold(board, reason.modulus, reason.cells, reason.pieces)
    assert reason_fault(board, reason, Budget()) is None


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("dominoes in 8x8, cut", "one dark and one light cell; the board has 32 dark and 30 light"),
        ("dominoes in two small rooms", "as many light cells as dark ones; the board has 31 dark and 30"),
        ("T in 10x10", "1 or 3 dark cells, so the 25 pieces cover an odd number; the board has 50 dark"),
        ("I in 10x10", "0 or 2 dark cells, so together they cover an even number; the board has 25 dark"),
        ("hexominoes in 15x14", "so the 35 pieces cover an even number; the board has 105 dark"),
    ],
)
def test_a_small_colouring_is_told_in_words(name, words):
    assert words in COLOURED[name]().solve().reason.message


def test_the_two_rooms_are_balanced_in_colour():
    assert (
        sum((-1) ** (x + y) for x, y in two_rooms(8)) == sum((-1) ** (x + y) for x, y in two_rooms(50)) == 0
    )


@pytest.mark.parametrize(
    ("board", "kind", "words"),
    [
        (puzzle("pentominoes", "8x8"), "area", "64 cells, and the pieces cover only 60"),
        (puzzle("pentominoes", "7x7"), "area", "the pieces have 60 cells, but the region has 49"),
        (reusing("L3,P", "7x1"), "area", "pieces of 3 and 5 cells cannot add up"),
        (reusing("O4", "######/##...."), "uncoverable", "cell [2, 0], nor 3 others"),
        (puzzle("I4,O4", "###/###/##."), "weights", "piece I4 must be used, and fits nowhere"),
        (reusing("L3", "###.##/###.##/##...."), "island", "4 cells at [4, 0] is cut off"),
        (reusing("L3", "###.####/###.####/###.####"), "island", "no choice of the pieces fills it"),
        (reusing("diamonds", TRIANGLE, optional="all", max_holes=2), "holes", "at most 2 may stay"),
        (puzzle("pentominoes", "20x3", moves="turn"), "exhausted", "a complete search"),
    ],
)
def test_the_plainest_reason_is_given(board, kind, words):
    reason = board.solve().reason
    assert reason.kind == kind
    assert words in reason.message
    assert reason_fault(board, reason, Budget()) is None


@pytest.mark.parametrize(
    ("board", "moves", "words"),
    [
        (puzzle("pentominoes", "20x3", moves="turn"), "flip", "turning pieces over would give a solution"),
        (reusing("dominoes", "3x2", moves="slide"), "turn", "turning pieces would give a solution"),
        (reusing("L4", "10x10", moves="turn"), None, "50 light"),
    ],
)
def test_freer_moves_are_suggested_where_they_help(board, moves, words):
    reason = board.solve().reason
    assert reason.solvable_with == moves
    assert reason.message.endswith(words)


def test_a_reason_speaks_of_what_the_fixed_pieces_leave():
    board = reusing("T4", "12x12", fixed=[("T4", [(1, 0), (0, 1), (1, 1), (2, 1)])])
    reason = board.solve().reason
    assert (reason.kind, list(reason.cells)) == ("uncoverable", [(0, 0)])


@pytest.mark.parametrize("name", ["dominoes in 100x100, cut", "T in 30x30", "hexominoes in 15x14"])
def test_other_searches_end_at_a_reason_too(name):
    board = COLOURED[name]()
    counts = board.count()
    assert (counts.status, counts.total, counts.up_to_rotation, counts.up_to_symmetry) == ("solved", 0, 0, 0)
    assert list(board.solutions()) == board.sample(3) == []
    shapes, reuse = [piece.shape for piece in board.pieces], len(board.pieces) == 1
    assert dt.tile_polyominoes(shapes, covering=board.region, reuse=reuse) is None


@settings(max_examples=250)
@given(oracle.puzzles())
def test_no_solvable_puzzle_has_a_reason_and_every_reason_holds(board):
    solvable = bool(oracle.solutions(board))
    reason = Decision(board, Budget()).reason_within(inf) or None
    assert not (solvable and reason)
    answer = board.solve()
    assert answer.status == ("solved" if solvable else "impossible")
    for found in filter(None, [reason, answer.reason]):
        assert reason_fault(board, found, Budget()) is None
        if found.kind == "weights" and not (board.fixed or board.colours or board.max_holes is not None):
            assert weights_hold(board, found.modulus, found.cells, found.pieces)
    if answer.reason:
        assert answer.reason.message in scene_of(answer).title


@settings(max_examples=60)
@given(st.sampled_from(list(GRIDS.values())), st.data())
def test_a_region_built_from_its_pieces_has_no_reason(grid, data):
    """Boards of up to 30 pieces, past the reach of brute force, whose solution is known from the start."""
    shapes = []
    for _ in range(data.draw(st.integers(1, 3))):
        cells = [(0,) * grid.arity]
        for _ in range(data.draw(st.integers(1, 4))):
            shore = sorted({other for cell in cells for other in grid.neighbours(cell)}.difference(cells))
            cells.append(data.draw(st.sampled_from(shore)))
        shapes.append(shape_on(grid, cells))
    chance, region, used = data.draw(st.randoms(use_true_random=True)), set(), [0] * len(shapes)
    for start in grid.box((8, 8) if grid.dimension == 2 else (4, 4, 3)):
        number = chance.randrange(len(shapes))
        form = chance.choice(grid.orientations(shapes[number].cells, grid.default_moves))
        if sum(used) < 30 and region.isdisjoint(cells := grid.shifted(form, grid.offset(form[0], start))):
            region.update(cells)
            used[number] += 1
    counts = [chance.choice([n, "any", (0, n), (n, n + 2)]) for n in used]
    pieces = [dt.Piece(shape, count=count) for shape, count in zip(shapes, counts, strict=True)]
    assert not Decision(dt.Puzzle(region, pieces, grid=grid.name), Budget()).reason_within(inf)


def test_an_easy_puzzle_never_looks_for_a_reason():
    program = """
import sys, dovetile as dt
puzzle = dt.load("examples/pentominoes.toml")
assert puzzle.solve().placements and puzzle.count().total
sys.exit(any("reasons" in name or "highs" in name for name in sys.modules))
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
