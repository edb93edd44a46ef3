"""Hard first solutions: the median time over ten shuffles of the input, on one thread.

The peers get the exact cover with its items and options shuffled. Dovetile gets the same cover, and also the
puzzle with its cells and pieces shuffled and each piece turned at random. Its times include setting up, and
the peers' leave that out. A peer is stopped after ``CAP`` seconds, so a median at the cap is a lower bound.
"""

from __future__ import annotations

import multiprocessing
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from multiprocessing.connection import Connection
from random import Random
from statistics import median
from time import perf_counter

import dovetile as dt
from benchmarks.harness import Bench, check, loaded, timed
from benchmarks.peers import Cover
from dovetile.cover import Problem
from dovetile.packing.verify.solutions import solution_fault

CAP = 3.0
SHUFFLES = 10

Loader = Callable[[Cover], Callable[[], list[int]]]  # loads a cover, and returns what finds its options


def puzzles() -> dict[str, dt.Puzzle]:
    frame = [[x, y] for x in range(15) for y in range(15) if abs(x - 7) > 2 or abs(y - 7) > 1]
    knob = [[x, y] for x in range(19) for y in range(11)] + [[9, 11]]
    hexominoes = [{"set": "hexominoes"}]
    y = [dt.Piece(dt.Polyomino(["####", ".#.."]), count="any")]
    return {
        "hexominoes in 15x15 with a hole": loaded({"region": frame, "pieces": hexominoes}),
        "hexominoes in 19x11 plus one": loaded({"region": knob, "pieces": hexominoes}),
        "Y pentominoes in 15x15": dt.Puzzle("15x15", y),
        "Y pentominoes in 5x5x5": dt.Puzzle("5x5x5", y),
    }


def run(bench: Bench) -> None:
    for name, puzzle in puzzles().items():
        if not bench.wants(f"first solution, {name}"):
            continue
        cover = Cover.of(puzzle)
        covers = [_shuffled(cover, Random(n)) for n in range(SHUFFLES)]
        ours = {
            "as a puzzle": median(_as_puzzle(puzzle, Random(n)) for n in range(SHUFFLES)),
            "as a cover": median(map(_as_cover, covers)),
        }
        for peer, module, loader in (("miniexact", "miniexact", miniexact), ("CaDiCaL", "pysat", cadical)):
            if not find_spec(module):
                bench.skipped(f"first solution, {name}", f"no {peer}")
                continue
            theirs = _capped_median(peer, loader, covers)
            for form, seconds in ours.items():
                called = f"{peer}, stopped at" if theirs >= CAP else peer
                bench.versus(f"first solution, {name}, {form}", seconds, called, theirs, 1)


def _shuffled(cover: Cover, draw: Random) -> Cover:
    options = [draw.sample(option, len(option)) for option in draw.sample(cover.options, len(cover.options))]
    return Cover(draw.sample(cover.primary, len(cover.primary)), [], options)


def _check(who: str, cover: Cover, chosen: list[int] | None) -> None:
    check(who, sorted(item for n in chosen or () for item in cover.options[n]), sorted(cover.primary))


def _as_puzzle(puzzle: dt.Puzzle, draw: Random) -> float:
    region = draw.sample(puzzle.region, len(puzzle.region))
    pieces = [
        replace(piece, shape=draw.choice(piece.shape.orientations()))
        for piece in draw.sample(puzzle.pieces, len(puzzle.pieces))
    ]
    seconds, answer = timed(lambda: dt.Puzzle(region, pieces).solve(threads=1), repeats=1)
    check("Dovetile", solution_fault(puzzle, answer.placements), None)
    return seconds


def _as_cover(cover: Cover) -> float:
    seconds, chosen = timed(lambda: Problem(cover.options, primary=cover.primary).solve(threads=1), repeats=1)
    _check("Dovetile", cover, chosen)
    return seconds


def _capped_median(peer: str, loader: Loader, covers: list[Cover]) -> float:
    """Each run has a process of its own, since neither peer can be stopped otherwise."""
    times: list[float] = []
    for cover in covers:
        if 2 * times.count(CAP) > len(covers):
            return CAP
        ours, theirs = multiprocessing.Pipe()
        process = multiprocessing.Process(target=_serve, args=(loader, cover, theirs))
        process.start()
        theirs.close()
        try:
            ours.recv()
            if ours.poll(CAP):
                seconds, chosen = ours.recv()
                _check(peer, cover, chosen)
                times.append(min(seconds, CAP))
            else:
                times.append(CAP)
        finally:
            process.kill()
            process.join()
    return median(times)


def _serve(loader: Loader, cover: Cover, parent: Connection) -> None:
    solve = loader(cover)
    parent.send("loaded")
    started = perf_counter()
    chosen = solve()
    parent.send((perf_counter() - started, chosen))


def miniexact(cover: Cover) -> Callable[[], list[int]]:
    from miniexact import miniexacts_x

    solver = miniexacts_x()
    numbers = {item: solver.primary(item) for item in cover.primary}
    for option in cover.options:
        solver.add([numbers[item] for item in option])
    return lambda: [n - 1 for n in solver.selected_options()] if solver.solve() == 10 else []


def cadical(cover: Cover) -> Callable[[], list[int]]:
    """A variable for each option. Clashes go in pairs where they are few, and else by a counter."""
    from pysat.card import CardEnc, EncType
    from pysat.solvers import Solver

    users: dict[str, list[int]] = {item: [] for item in cover.primary}
    for number, option in enumerate(cover.options, 1):
        for item in option:
            users[item].append(number)
    solver, top = Solver(name="cadical195"), len(cover.options)
    for numbers in users.values():
        encoding = EncType.pairwise if len(numbers) <= 100 else EncType.seqcounter
        formula = CardEnc.equals(numbers, top_id=top, encoding=encoding)
        solver.append_formula(formula.clauses)
        top = max(top, formula.nv)
    return lambda: (
        [n - 1 for n in solver.get_model() if 0 < n <= len(cover.options)] if solver.solve() else []
    )
