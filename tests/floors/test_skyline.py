"""The skyline search, against plain solvers."""

from random import Random

import pytest
from hypothesis import HealthCheck, assume, given, settings

import dovetile as dt
from dovetile.geometry.catalogue import piece_set
from dovetile.packing.floors.site import Site
from dovetile.packing.floors.skyline import valleys
from dovetile.search.budget import Budget
from dovetile.search.runner import complete
from tests.floors.plain import assert_solves, box, piece, solvable
from tests.packing import oracle


def by_valleys(puzzle, seed=None):
    return complete(valleys(Site(puzzle, Budget(), seed)), Budget())


def rectangle(width, height, **keys):
    return dt.Piece(dt.Polyomino(["#" * width] * height), **keys)


@settings(max_examples=200, suppress_health_check=[HealthCheck.filter_too_much])
@given(oracle.puzzles())
def test_it_agrees_with_brute_force_on_every_grid(puzzle):
    assume(Site(puzzle, Budget(), None).allows_a_skyline)
    expected, found = oracle.solutions(puzzle), by_valleys(puzzle)
    assert oracle.laid(found) in expected if expected else found is None


def test_it_agrees_with_a_plain_solver_on_scattered_pieces_in_ragged_regions():
    verdicts = []
    for seed in range(400):
        random = Random(seed)
        cells = box(random.randint(3, 6), 3, without=random.sample(box(6, 3), 2))
        parts = [[] for _ in range(5)]
        for x, y in cells:
            parts[(x + random.randrange(2)) % 5].append((x, y))
        moves = random.choice(["slide", "turn", "flip"])
        count = random.choice([1, (0, 2), (1, 2)])
        pieces = [dt.Piece(dt.Polyomino(cells=part), moves=moves, count=count) for part in parts if part]
        puzzle = dt.Puzzle([(-x, y) for x, y in cells] if seed % 3 else cells, pieces)
        if Site(puzzle, Budget(), None).allows_a_skyline:
            found = by_valleys(puzzle, seed)
            verdicts.append(found is not None)
            assert verdicts[-1] == solvable(puzzle)
            if found:
                assert_solves(puzzle, found)
    assert min(verdicts.count(True), verdicts.count(False)) > 50


@pytest.mark.parametrize("size", [(63, 2), (64, 3), (3, 64), (130, 3), (3, 130)])
def test_lines_longer_than_a_word(size):
    pieces = [rectangle(max(size) - 1, 1, count=min(size)), rectangle(1, min(size))]
    puzzle = dt.Puzzle(box(*size), pieces)
    assert_solves(puzzle, by_valleys(puzzle))


def test_a_proof_outlasts_restarts():
    budget = Budget()
    site = Site(dt.Puzzle(box(8, 6, without=[(0, 0), (7, 5)]), [piece("domino")]), budget, None)
    assert complete(valleys(site), budget) is None
    assert budget.nodes > 4_000  # two of the shortest dives


def cut(width, height, random):
    if width * height <= 70:
        return [rectangle(width, height)]
    width, height = max(width, height), min(width, height)
    part = random.randint(4, width - 4)
    return cut(part, height, random) + cut(width - part, height, random)


@pytest.mark.parametrize("seed", range(3))
def test_a_board_cut_into_rectangles(seed):
    puzzle = dt.Puzzle("40x40", cut(40, 40, Random(seed)))
    assert_solves(puzzle, puzzle.solve(seed=seed).placements)


def test_a_large_set_with_pieces_to_spare():
    pieces = [dt.Piece(shape, count=(0, 1)) for shape in piece_set("octominoes").shapes.values()]
    puzzle = dt.Puzzle("12x8", pieces)
    assert Site(puzzle, Budget(), None).suits_a_skyline
    assert_solves(puzzle, puzzle.solve().placements)
