"""A plain checker and a plain solver for square-grid puzzles. They share no code with the product."""

from collections import Counter
from functools import cache
from math import inf

import dovetile as dt

DRAWINGS = {
    "monomino": "#",
    "domino": "##",
    "I3": "###",
    "L3": "##/#.",
    "I4": "####",
    "L4": "###/#..",
    "O4": "##/##",
    "S4": "##./.##",
    "T4": "###/.#.",
    "P5": "###/##.",
    "X5": ".#./###/.#.",
    "Y5": "####/.#..",
}


def piece(name, count="any", **keys):
    return dt.Piece(dt.Polyomino(DRAWINGS[name].split("/")), name=name, count=count, **keys)


def box(columns, rows, without=()):
    return [(x, y) for y in range(rows) for x in range(columns) if (x, y) not in without]


def disc(diameter):
    span = range(-diameter // 2, diameter // 2)
    return [(x, y) for y in span for x in span if (2 * x + 1) ** 2 + (2 * y + 1) ** 2 <= diameter**2]


def at_origin(cells):
    left, top = min(cells)
    return frozenset((x - left, y - top) for x, y in cells)


def ways(piece):
    images = [list(piece.shape)]
    for _ in range(3 if piece.moves != "slide" else 0):
        images.append([(-y, x) for x, y in images[-1]])
    if piece.moves == "flip":
        images += [[(-x, y) for x, y in image] for image in images]
    return set(map(at_origin, images))


def limits(piece):
    if piece.count == "any":
        return 0, inf
    return piece.count if isinstance(piece.count, tuple) else (piece.count, piece.count)


def most_holes(puzzle):
    return len(puzzle.optional) if puzzle.max_holes is None else puzzle.max_holes


def assert_solves(puzzle, placements):
    assert placements is not None
    allowed = [ways(piece) for piece in puzzle.pieces]
    assert all(at_origin(laid.cells) in allowed[laid.piece] for laid in placements)
    covered = [cell for laid in placements for cell in laid.cells]
    assert len(covered) == len(set(covered))
    assert set(covered) <= set(puzzle.region)
    bare = set(puzzle.region) - set(covered)
    assert bare <= puzzle.optional
    assert len(bare) <= most_holes(puzzle)
    uses = Counter(laid.piece for laid in placements)
    assert all(least <= uses[n] <= most for n, (least, most) in enumerate(map(limits, puzzle.pieces)))


def solvable(puzzle):
    """Fills the least open cell in every way."""
    allowed = [ways(piece) for piece in puzzle.pieces]
    ranges = list(map(limits, puzzle.pieces))

    @cache
    def fill(free, uses, holes):
        if not free:
            return all(used >= least for used, (least, _) in zip(uses, ranges, strict=True))
        x, y = cell = min(free)
        for n, (_, most) in enumerate(ranges):
            more = (*uses[:n], uses[n] + (most < inf), *uses[n + 1 :])
            for way in allowed[n] if uses[n] < most else ():
                cells = {(x + dx, y + dy) for dx, dy in way}
                if cells <= free and fill(free - cells, more, holes):
                    return True
        return cell in puzzle.optional and holes > 0 and fill(free - {cell}, uses, holes - 1)

    return fill(frozenset(puzzle.region), (0,) * len(ranges), most_holes(puzzle))
