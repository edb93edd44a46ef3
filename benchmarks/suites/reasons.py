"""Reasons, samples, best covers and new puzzles, on one thread. Every answer is checked."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from statistics import median

from benchmarks.harness import Bench, check, timed
from dovetile import Puzzle
from dovetile.formats.puzzles.arguments import pieces_and_region
from dovetile.packing import generate
from dovetile.packing.claims import reason_fault
from dovetile.packing.strategy import first_solution
from dovetile.packing.verify.solutions import solution_fault
from dovetile.search.budget import Budget
from dovetile.search.runner import complete


def _puzzle(pieces: str, region: str | list[tuple[int, int]], count: int | str = "any") -> Puzzle:
    listed, _, _ = pieces_and_region(pieces, "1x1", None)
    return Puzzle(region, [replace(piece, count=count) for piece in listed])


def _cut(side: int) -> list[tuple[int, int]]:
    return [(x, y) for y in range(side) for x in range(side) if (x, y) not in ((0, 0), (side - 1, side - 1))]


def _rooms(side: int) -> list[tuple[int, int]]:
    return [*_cut(side), (side, 2), (side + 1, 2), *((2 * side + 1 - x, y) for x, y in _cut(side))]


REFUTED = {
    "dominoes, cut 8x8": lambda: _puzzle("dominoes", _cut(8)),
    "dominoes, cut 20x20": lambda: _puzzle("dominoes", _cut(20)),
    "dominoes, cut 100x100": lambda: _puzzle("dominoes", _cut(100)),
    "dominoes, two rooms of 50x50": lambda: _puzzle("dominoes", _rooms(50)),
    "T tetrominoes 10x10": lambda: _puzzle("T4", "10x10"),
    "T tetrominoes 30x30": lambda: _puzzle("T4", "30x30"),
    "I tetrominoes 10x10": lambda: _puzzle("I4", "10x10"),
    "I tetrominoes 50x50": lambda: _puzzle("I4", "50x50"),
    "hexominoes 15x14": lambda: _puzzle("hexominoes", "15x14", 1),
}
SOLVED = {
    "pentominoes 20x3": lambda: _puzzle("pentominoes", "20x3", 1),
    "Y pentominoes 15x15": lambda: _puzzle("Y", "15x15"),
    "T tetrominoes 100x100": lambda: _puzzle("T4", "100x100"),
}
COUNTED = {
    "pentominoes 10x6": lambda: _puzzle("pentominoes", "10x6", 1),
    "dominoes 14x14": lambda: _puzzle("dominoes", "14x14"),
}


def run(bench: Bench) -> None:
    for jobs, name, job in (
        (REFUTED, "a reason: {}", _reason),
        (SOLVED, "solving with reasons on the side: {}", _overhead),
        (COUNTED, "100 samples: {}", _samples),
    ):
        for puzzle, make in jobs.items():
            if bench.wants(work := name.format(puzzle)):
                job(bench, work, make())
    if bench.wants(work := "best cover: T tetrominoes 30x30"):
        seconds, best = timed(partial(REFUTED["T tetrominoes 30x30"]().most, threads=1))
        check(work, (best.covered, best.proved_best), (896, True))
        bench.row(work, f"{seconds:.3g} s", "", "", "")
    if bench.wants(work := "generate 8x8, sizes 4-6: median of 10 seeds"):
        runs = [timed(partial(generate, "8x8", piece_sizes=(4, 6), seed=n), repeats=1) for n in range(10)]
        check(work, {puzzle.count().up_to_symmetry for _, puzzle in runs}, {1})
        times = [seconds for seconds, _ in runs]
        bench.row(work, f"{median(times):.3g} s", f"the slowest {max(times):.3g} s", "", "")


def _reason(bench: Bench, work: str, puzzle: Puzzle) -> None:
    seconds, answer = timed(partial(puzzle.solve, threads=1), seconds=1)
    check(work, answer.reason and answer.reason.kind, "weights")
    checking, fault = timed(partial(reason_fault, puzzle, answer.reason, Budget()), seconds=1)
    check(work, fault, None)
    bench.row(work, f"{seconds:.3g} s", f"checking it {checking:.3g} s", f"{seconds / checking:.1f}", "")


def _overhead(bench: Bench, work: str, puzzle: Puzzle) -> None:
    seconds, answer = timed(partial(puzzle.solve, threads=1), seconds=2)
    alone, placements = timed(
        lambda: complete(first_solution(puzzle, Budget(threads=1), None), Budget()), seconds=2
    )
    check(work, answer.placements, placements)
    check(work, solution_fault(puzzle, placements), None)
    bench.at_most(work, seconds, "the search alone", alone, 1.5)


def _samples(bench: Bench, work: str, puzzle: Puzzle) -> None:
    seconds, samples = timed(partial(puzzle.sample, 100, seed=1, threads=1), seconds=2)
    faults = {solution_fault(puzzle, sample) for sample in samples}
    check(work, (len(samples), faults), (100, {None}))
    counting, _ = timed(partial(puzzle.count, total_only=True, threads=1), seconds=1)
    bench.row(work, f"{seconds:.3g} s", f"one count {counting:.3g} s", f"{seconds / counting:.1f}", "")
