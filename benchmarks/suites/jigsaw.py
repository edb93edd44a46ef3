"""Jigsaws by calls of ``match`` and by growth; edge-matching counts on one thread, from loaded pieces.

Peers: ``ssxcc=PROGRAM``, and ``edge-samples=FOLDER`` with the files of ``_SAMPLES``: Brendan Owen's puzzle
from jfbucas/libblackwood, and the two of 607011/9piece-solver, as four integers a line. The row scan in
``benchmarks/baselines`` is compiled with ``$CXX``, or else ``c++``.
"""

from __future__ import annotations

import gc
import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from random import Random
from shutil import which
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from benchmarks import peers
from benchmarks.harness import Bench, check, timed
from benchmarks.peers import Cover, Timing
from dovetile import FLAT, JigsawPiece, OrientedPiece, solve_jigsaw
from dovetile.formats.jigsaws.reader import read_jigsaw
from dovetile.jigsaw import EdgePuzzle, cut

_ROOT = Path(__file__).parents[2]
_UNFRAMED = {"size": "3x3", "fit": "opposite", "frame": "none"}
_SAMPLES = {  # settings, and the layouts in total and up to rotation
    "brendan_06x06": ({"size": "6x6"}, (260, 65)),
    "demopuzzle": (_UNFRAMED, (4, 1)),
    "yuu-asaka": (_UNFRAMED, (152, 38)),
}


def run(bench: Bench) -> None:
    _calls(bench)
    _growth(bench, (400, 250), (1000, 1000))
    _growth(bench, (1, 10_000), (1, 100_000))
    _samples(bench)
    _random_labels(bench)
    _macmahon(bench)


def _box(width: int, height: int) -> list[JigsawPiece]:
    """Shuffled and turned, with tabs pointing at random. The tab n fits the blank -n alone."""
    random, cells = Random(1), width * height
    sides = [[FLAT] * 4 for _ in range(cells)]
    for cell in range(cells):
        for side, other, inside in (
            (1, cell + 1, (cell + 1) % width),
            (2, cell + width, cell + width < cells),
        ):
            if inside:
                label = (2 * cell + side) * random.choice((1, -1))
                sides[cell][side], sides[other][side ^ 2] = label, -label
    random.shuffle(sides)
    turned = (each[turns:] + each[:turns] for each in sides for turns in [random.randrange(4)])
    return [JigsawPiece(name, each) for name, each in enumerate(turned)]


def _check_assembly(rows: Sequence[Sequence[OrientedPiece]], size: tuple[int, int]) -> None:
    check("the size", sorted((len(rows), len(rows[0]))), sorted(size))
    check("the pieces", len({laid.piece.name for row in rows for laid in row}), size[0] * size[1])
    above = [FLAT] * len(rows[0])
    for row in rows:
        north, east, south, west = zip(*(laid.sides for laid in row), strict=True)
        facing = [FLAT if side is FLAT else -side for side in (*north, *west, FLAT)]
        check("the joins", facing == [*above, FLAT, *east], True)
        above = list(south)
    check("the last row", set(above), {FLAT})


def _calls(bench: Bench) -> None:
    calls = 0

    def match(one: int, other: int) -> bool:
        nonlocal calls
        calls += 1
        return one == -other

    for work, kind, target in (
        ("jigsaw 40x25, with kind", lambda side: "tab" if side > 0 else "blank", 0.55),
        ("jigsaw 40x25, match alone", None, 2.2),
    ):
        if bench.wants(work):
            calls = 0
            _check_assembly(solve_jigsaw(_box(40, 25), match, kind=kind), (40, 25))
            bench.at_most(work, calls, "n squared", 1000**2, target, unit="calls")


@contextmanager
def _without_collector() -> Iterator[None]:
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _keyed(size: tuple[int, int]) -> float:
    """Processor time: on a busy machine a short run can miss every interruption, and a long one cannot."""
    times: list[float] = []
    with _without_collector():
        pieces = _box(*size)
        while sum(times) < 4:
            started = process_time()
            rows = solve_jigsaw(pieces, lambda a, b: a == -b, key=abs)
            times.append(process_time() - started)
            _check_assembly(rows, size)
    return median(times)


def _growth(bench: Bench, small: tuple[int, int], large: tuple[int, int]) -> None:
    work = f"jigsaw {large[0]}x{large[1]}, with key"
    if bench.wants(work):
        bench.at_most(work, _keyed(large), f"{small[0]}x{small[1]}", _keyed(small), 25)


def _counts(puzzle: EdgePuzzle) -> tuple[int | None, int | None]:
    found = puzzle.count(threads=1)
    return found.total, found.up_to_rotation


def _samples(bench: Bench) -> None:
    for name, (settings, expected) in _SAMPLES.items():
        work = f"edges {name}"
        if not bench.wants(work):
            continue
        if "edge-samples" not in bench.peers:
            bench.skipped(work, "needs --peer edge-samples=FOLDER")
            continue
        puzzle = read_jigsaw(Path(bench.peers["edge-samples"], f"{name}.txt"), settings)
        ours, found = timed(lambda puzzle=puzzle: _counts(puzzle))
        check(f"Dovetile on {name}", found, expected)
        if puzzle.frame == "flat":
            _beside_row_scan(bench, work, puzzle, ours, expected[0], 5)
        else:
            bench.row(work, f"{ours:.3g} s", "", "", "")


def _random_labels(bench: Bench) -> None:
    for size, labels in (("7x6", 5), ("7x7", 6)):
        work = f"edges {size}, {labels} labels at random"
        if bench.wants(work):
            pieces = [
                JigsawPiece(
                    piece.name, [0 if side is FLAT else int(side.strip("ec")) for side in piece.sides]
                )
                for piece in cut(size, seed=1, labels=labels).puzzle.pieces
            ]
            puzzle = EdgePuzzle(pieces, size=size)
            ours, (total, _) = timed(lambda puzzle=puzzle: _counts(puzzle))
            _beside_row_scan(bench, work, puzzle, ours, total, None)


def _beside_row_scan(
    bench: Bench, work: str, puzzle: EdgePuzzle, ours: float, total: int | None, target: float | None
) -> None:
    if not (compiler := which(os.environ.get("CXX", "c++"))):
        bench.skipped(work, "no C++ compiler")
        return
    with TemporaryDirectory() as folder:
        program, source = Path(folder, "row_scan"), _ROOT / "benchmarks/baselines/row_scan.cpp"
        subprocess.run([compiler, "-std=c++17", "-O3", source, "-o", program], check=True)
        command = [program, *map(str, sorted(puzzle.size))]  # short rows are the quicker way round
        lines = "".join(" ".join(map(str, piece.sides)) + "\n" for piece in puzzle.pieces)
        theirs, printed = timed(lambda: subprocess.check_output(command, input=lines, text=True))
    found, nodes = map(int, printed.split())
    # The row scan tells copies of a piece apart.
    looks = [min(p.sides[turn:] + p.sides[:turn] for turn in range(4)) for p in puzzle.pieces]
    for number, look in enumerate(looks):
        found //= looks[: number + 1].count(look)
    check(f"the row scan on {work}", found, total)
    bench.versus(work, ours, f"row scan ({nodes:,} nodes)", theirs, target)


def _coloured_cover(puzzle: EdgePuzzle) -> Cover:
    """An item for each cell and piece, and a coloured one for each join. The frame is the label 0."""
    width, height = puzzle.size
    options = []
    for y, x, piece in product(range(height), range(width), puzzle.pieces):
        joins = (f"h{x}.{y}", f"v{x + 1}.{y}", f"h{x}.{y + 1}", f"v{x}.{y}")
        outer = (y == 0, x == width - 1, y == height - 1, x == 0)
        for sides in sorted({OrientedPiece(piece, turns).sides for turns in range(4)}):
            if not any(out and side for out, side in zip(outer, sides, strict=True)):
                inner = [f"{j}:{side}" for j, side, out in zip(joins, sides, outer, strict=True) if not out]
                options.append([f"c{x}.{y}", f"p{piece.name}", *inner])
    primary = dict.fromkeys(item for option in options for item in option[:2])
    secondary = dict.fromkeys(item.partition(":")[0] for option in options for item in option[2:])
    return Cover(list(primary), list(secondary), options)


def _miniexact(cover: Cover) -> Timing:
    import miniexact

    started, solver = perf_counter(), miniexact.miniexacts_c()
    for item in cover.primary:
        solver.primary(item)
    for item in cover.secondary:
        solver.secondary(item)
    for option in cover.options:
        for item in option:
            solver.add(*item.split(":"))
        solver.add(0)
    found = 0
    while solver.solve() == 10:
        found += 1
    return perf_counter() - started, found


def _macmahon(bench: Bench) -> None:
    """miniexact, the slower peer, is run only in place of ssxcc."""
    work, total = "edges MacMahon's squares", 106_624
    if not bench.wants(work):
        return
    puzzle = read_jigsaw(_ROOT / "examples/jigsaw/macmahon.txt")
    ours, found = timed(lambda: _counts(puzzle))
    check(f"Dovetile on {work}", found, (total, total // 2))
    if "ssxcc" in bench.peers:
        peer, (theirs, count) = "ssxcc", peers.knuth(bench.peers["ssxcc"], _coloured_cover(puzzle))
    elif find_spec("miniexact"):
        peer, (theirs, count) = "miniexact", _miniexact(_coloured_cover(puzzle))
    else:
        bench.skipped(work, "no ssxcc or miniexact")
        return
    check(f"{peer} on {work}", count, total)
    bench.versus(work, ours, peer, theirs, 5)
