"""The cover of the most cells."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from dovetile.packing.most.partial_cover import PartialCover
from dovetile.packing.most.programme import best_cover
from dovetile.packing.reasons.remainder import Remainder
from dovetile.packing.verify.solutions import solution_fault
from dovetile.search.budget import Budget
from tests.packing import oracle
from tests.packing.oracle import like
from tests.reasons.boards import cut_square, puzzle, reusing, two_rooms


def fault(board, placements):
    return solution_fault(board, placements, whole=False)


def best_by_brute_force(board):
    pieces = [
        p if p.count == "any" else replace(p, count=(0, p.count[1] if type(p.count) is tuple else p.count))
        for p in board.pieces
    ]
    covers = oracle.solutions(like(board, pieces=pieces, optional="all", max_holes=None))
    return max(sum(len(cells) for _, cells in cover) for cover in covers)


@given(oracle.puzzles())
def test_the_best_cover_agrees_with_brute_force(board):
    answer = board.most()
    assert (answer.status, answer.proved_best) == ("solved", True)
    assert answer.covered == best_by_brute_force(board)
    assert fault(board, answer.placements) is None


@given(oracle.puzzles())
def test_windows_and_the_programme_keep_the_rules(board):
    best = best_by_brute_force(board) - sum(len(laid.shape) for laid in board.fixed)
    rest = Remainder(board, Budget())
    board = rest.puzzle  # with equal pieces merged
    cover = PartialCover(rest, rest.cells, Random(0))
    cover.improve(best, 10_000_000)
    assert fault(board, [*board.fixed, *cover.placements()]) is None
    assert cover.area == sum(len(laid.shape) for laid in cover.placements()) <= best
    if best:
        found, bound = best_cover(cover.whole(0), cover.placements(), 10**9, Budget())
        assert fault(board, [*board.fixed, *found]) is None
        assert sum(len(laid.shape) for laid in found) == bound == best


@pytest.mark.parametrize(
    ("board", "covered"),
    [
        (reusing("dominoes", cut_square(8)), 60),
        (reusing("dominoes", two_rooms(8)), 124),
        (reusing("T4", "10x10"), 96),
        (reusing("I4", "30x30"), 896),
        (reusing("O4", "9x9"), 64),
        (puzzle("pentominoes", "7x7"), 45),
        (puzzle("pentominoes", "8x8"), 60),
        (reusing("1x2x4", "6x6x6"), 208),
        (reusing("X", "2x9"), 0),
    ],
)
def test_known_best_covers(board, covered):
    answer = board.most()
    assert (answer.covered, answer.proved_best, fault(board, answer.placements)) == (covered, True, None)


def test_a_seed_picks_among_the_best_covers():
    board = reusing("T4", "6x6")
    assert board.most(seed=1) == board.most(seed=1)
    assert len({oracle.laid(board.most(seed=seed).placements) for seed in range(4)}) > 1


def test_no_time_gives_no_cover():
    assert reusing("W", "40x40").most(timeout=0).status == "stopped"


def test_ctrl_c_prints_the_best_so_far(monkeypatch, dovetile):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(PartialCover, "improve", interrupted)
    outcome = dovetile("solve", "--most", "--pieces", "W", "--reuse", "--region", "25x25", "--json")
    assert (outcome.code, outcome.json["proved_best"]) == (130, False)
    assert outcome.json["covered"] == 5 * len(outcome.json["placements"]) > 400


def test_the_command_says_how_many_and_whether_that_is_best(dovetile):
    arguments = ["solve", "examples/cut-chessboard.toml", "--most"]
    answer = dovetile(*arguments, "--json").json
    assert (answer["status"], answer["covered"], answer["proved_best"]) == ("solved", 60, True)
    assert dovetile(*arguments).out.endswith("Covered 60 of 62 cells: proved the most.\n")
