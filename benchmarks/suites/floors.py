"""Floors: the time from a loaded puzzle to its placements, and how time and memory grow with the area.

Growth is measured from a list of cells, in a fresh process for each size: processor time, and peak memory
beyond what a small floor leaves in use. Memory needs Linux.
"""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from time import process_time

import dovetile as dt
from benchmarks.harness import Bench, check, timed
from dovetile.packing import Answer
from dovetile.packing.verify.solutions import solution_fault

Cells = list[tuple[int, int]]

DOMINO, ELL, TEE, WYE = ([dt.Polyomino(rows.split("/"))] for rows in ("##", "##/#.", "###/.#.", "####/.#.."))


def square(side: int) -> Cells:
    return [(x, y) for y in range(side) for x in range(side)]


def disc(diameter: int) -> Cells:
    span = range(-diameter // 2, diameter // 2)
    return [(x, y) for y in span for x in span if (2 * x + 1) ** 2 + (2 * y + 1) ** 2 <= diameter**2]


# Pieces, an outline, two sizes of it whose areas are about one to ten, and a seed.
GROWTH: dict[str, tuple[list[dt.Polyomino], Callable[[int], Cells], tuple[int, int], int | None]] = {
    "dominoes in a square": (DOMINO, square, (316, 1000), None),
    "T tetrominoes in a square": (TEE, square, (200, 632), None),
    "L trominoes in a square less a cell": (ELL, lambda side: square(side)[1:], (200, 632), None),
    "Y pentominoes in a square": (WYE, square, (190, 600), None),
    "seeded tetrominoes in a disc": (list(dt.TETROMINOES), disc, (178, 562), 1),
}


def floor(shapes: list[dt.Polyomino], cells: Cells) -> dt.Puzzle:
    return dt.Puzzle(cells, [dt.Piece(shape, count="any") for shape in shapes])


def _check(puzzle: dt.Puzzle, answer: Answer) -> None:
    check("Dovetile", solution_fault(puzzle, answer.placements), None)


def _seconds(puzzle: dt.Puzzle, seed: int | None = None) -> float:
    seconds, answer = timed(lambda: puzzle.solve(seed=seed, threads=1), repeats=3, seconds=1)
    _check(puzzle, answer)
    return seconds


def _less_one_cell() -> float:
    whole = square(100)
    gaps = [(0, 0), (1, 1), (99, 99), (98, 99), *Random(1).sample(whole, 16)]
    return max(_seconds(floor(ELL, [cell for cell in whole if cell != gap])) for gap in gaps)


SOLVED: dict[str, Callable[[], float]] = {
    "T tetrominoes in 100x100": lambda: _seconds(floor(TEE, square(100))),
    "L trominoes in 100x100 less a cell, the slowest of 20": _less_one_cell,
    "Y pentominoes in 15x15": lambda: _seconds(floor(WYE, square(15))),
    "Y pentominoes in 60x60": lambda: _seconds(floor(WYE, square(60))),
    "seeded Y pentominoes in 60x60": lambda: _seconds(floor(WYE, square(60)), 1),
    "seeded tetrominoes in a disc of 99,552 cells": lambda: _seconds(floor([*dt.TETROMINOES], disc(356)), 1),
    "dominoes in 1000x1000": lambda: _seconds(floor(DOMINO, square(1000))),
}


def run(bench: Bench) -> None:
    for name, seconds in SOLVED.items():
        if bench.wants(work := f"floor, {name}"):
            bench.row(work, f"{seconds():.3g} s", "", "", "solved")
    for name, (_, _, sizes, _) in GROWTH.items():
        if bench.wants(work := f"ten times the area, {name}"):
            small, large = (_in_a_process(name, size) for size in sizes)
            base = f"{small[0]:,.0f} cells"
            bench.at_most(f"{work}, {large[0]:,.0f} cells: time", large[1], base, small[1], 20)
            if small[2]:
                bench.at_most(f"{work}, {large[0]:,.0f} cells: memory", large[2], base, small[2], 12, "MB")


def _in_a_process(name: str, size: int) -> list[float]:
    command = [sys.executable, "-m", __name__, name, str(size)]
    return [*map(float, subprocess.check_output(command, cwd=Path(__file__).parents[2]).split())]


def _megabytes(field: str) -> float:
    status = Path("/proc/self/status")
    return int(status.read_text().split(f"{field}:")[1].split()[0]) / 1024 if status.exists() else 0


def _measure(name: str, size: int) -> None:
    shapes, outline, _, seed = GROWTH[name]
    floor(DOMINO, square(20)).solve(seed=1)  # imports are not counted
    before, started = _megabytes("VmRSS"), process_time()
    puzzle = floor(shapes, outline(size))
    answer = puzzle.solve(seed=seed, threads=1)
    print(len(puzzle.region), process_time() - started, _megabytes("VmHWM") - before)
    _check(puzzle, answer)


if __name__ == "__main__":
    _measure(sys.argv[1], int(sys.argv[2]))
