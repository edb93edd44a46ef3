"""Boards with known reasons, and the rules for weights written out plainly from docs/reasons.md."""

from dataclasses import replace
from itertools import product

import dovetile as dt
from dovetile.formats.puzzles.arguments import pieces_and_region


def puzzle(pieces, region, *, count=1, **options):
    """Pieces as on the command line, and a region as there or as cells."""
    listed, grid, cells = pieces_and_region(pieces, region if isinstance(region, str) else "1x1", None)
    listed = [replace(piece, count=count) for piece in listed]
    return dt.Puzzle(cells if isinstance(region, str) else region, listed, grid=grid.name, **options)


def reusing(pieces, region, **options):
    return puzzle(pieces, region, count="any", **options)


def cut_square(side):
    return [(x, y) for y in range(side) for x in range(side) if (x, y) not in ((0, 0), (side - 1, side - 1))]


def two_rooms(side):
    """Two cut squares of opposite colours, joined by a corridor that can pass only one cell's worth."""
    left = cut_square(side)
    return [*left, (side, 2), (side + 1, 2), *((2 * side + 1 - x, y) for x, y in left)]


def placements(puzzle):
    """Each piece's placements, as sets of cells. Colours and fixed pieces are not provided for."""
    grid, region = puzzle.region.grid, set(puzzle.region)
    for piece in puzzle.pieces:
        for form in grid.orientations(piece.shape.cells, piece.moves):
            for target in region:
                cells = grid.shifted(form, grid.offset(form[0], target))
                if cells[0] == target and region.issuperset(cells):
                    yield piece, cells


def ranges(puzzle):
    """Each piece's counts: one where the area allows no other, and otherwise its own range."""
    area, holes = len(puzzle.region), len(puzzle.optional)
    given = {
        p.name: (0, None) if p.count == "any" else p.count if type(p.count) is tuple else (p.count, p.count)
        for p in puzzle.pieces
    }

    def counts(piece):
        least, most = given[piece.name]
        return range(least, 1 + (area // len(piece.shape) if most is None else most))

    for piece in puzzle.pieces:
        sums = set(range(holes + 1))
        for other in puzzle.pieces:
            if other is not piece:
                sums = {total + n * len(other.shape) for total, n in product(sums, counts(other))}
        allowed = [n for n in counts(piece) if area - n * len(piece.shape) in sums]
        yield piece.name, (allowed[0], allowed[0]) if len(allowed) == 1 else given[piece.name]


def weights_hold(puzzle, modulus, cells, pieces):
    counts = dict(ranges(puzzle))
    weighed = [
        pieces.get(piece.name, 0) + sum(cells.get(cell, 0) for cell in under)
        for piece, under in placements(puzzle)
        if piece.count != 0
    ]
    if modulus:
        loose = [cells.get(cell, 0) for cell in puzzle.optional]
        loose += [pieces.get(name, 0) for name, (least, most) in counts.items() if least != most]
        whole = sum(cells.values()) + sum(weight * counts[name][0] for name, weight in pieces.items())
        return whole % modulus != 0 and not any(weight % modulus for weight in weighed + loose)
    if any(weight > 0 and counts[name][1] is None for name, weight in pieces.items()):
        return False
    whole = sum(weight for cell, weight in cells.items() if weight > 0 or cell not in puzzle.optional)
    whole += sum(weight * counts[name][weight > 0] for name, weight in pieces.items())
    return whole < 0 <= min(weighed, default=0)
