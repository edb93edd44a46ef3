"""Uniform samples."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given

import dovetile as dt
from dovetile.packing.verify.solutions import solution_fault
from tests.packing import oracle
from tests.reasons.boards import puzzle, reusing


def chi_square(samples, kinds):
    seen, expected = Counter(map(oracle.laid, samples)), len(samples) / kinds
    assert len(seen) == kinds
    return sum((times - expected) ** 2 / expected for times in seen.values())


def test_the_36_domino_tilings_of_4x4_are_equally_likely():
    samples = reusing("dominoes", "4x4").sample(7200, seed=1)
    assert 14.7 < chi_square(samples, 36) < 66.6  # the 0.1% tails for 35 degrees of freedom


def test_a_count_that_broke_a_symmetry_still_samples_evenly():
    samples = puzzle("pentominoes", "20x3").sample(1600, seed=2)
    assert 0.6 < chi_square(samples, 8) < 24.3  # the same for 7


def test_few_draws_from_many_solutions_are_uniform_too():
    # A strip of 2x40 has F(41) domino tilings, of which F(20) * F(21) have an upright one in column 20.
    samples = reusing("dominoes", "40x2").sample(1000, seed=3)
    upright = sum(any(laid.cells == ((20, 0), (20, 1)) for laid in sample) for sample in samples)
    assert abs(upright - 1000 * 6765 * 10946 / 165580141) < 52  # 3.3 standard deviations


@given(oracle.puzzles())
def test_samples_are_all_of_the_solutions_and_nothing_else(board):
    solutions = oracle.solutions(board)
    found = set(map(oracle.laid, board.sample(min(1000, 20 * len(solutions) + 1), seed=0)))
    assert found == solutions if len(solutions) <= 50 else found <= solutions


def test_a_seed_gives_the_same_samples_on_any_number_of_threads():
    board = reusing("dominoes", "12x12")
    samples = board.sample(3, seed=5, threads=1)
    assert samples == board.sample(3, seed=Random(5), threads=3) != board.sample(3, seed=6)
    for sample in samples:
        assert solution_fault(board, sample) is None


def test_bad_numbers_and_time_outs():
    board = reusing("dominoes", "40x40")
    assert board.sample(0) == []
    for n in (-1, 1.5, 10**12):
        with pytest.raises(dt.InputError, match="samples"):
            board.sample(n)
    with pytest.raises(dt.Stopped):
        board.sample(1, timeout=0.05)


def test_the_command(dovetile, tmp_path):
    arguments = ["sample", "--pieces", "dominoes", "--reuse", "-n", 3, "--seed", 1, "--region"]
    assert [len(solution) for solution in dovetile(*arguments, "4x4", "--json").json["solutions"]] == [8] * 3
    assert len(dovetile(*arguments, "4x4", "-o", tmp_path / "three.svg").out.split("\n\n")) == 3
    assert (tmp_path / "three.svg").read_text().count(">D</text>") == 24
    outcome = dovetile(*arguments, ".###/####/####/###.", "--json")
    assert (outcome.code, outcome.json["reason"]["kind"]) == (5, "weights")
