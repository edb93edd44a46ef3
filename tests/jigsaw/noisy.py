"""Jigsaws whose sides are six random numbers, each seen with noise."""

import numpy as np

import dovetile as dt


def noisy_box(width, height, seed, flats=True, noise=0.2, turn=True):
    """Shuffled pieces, each named by its column, its row and the quarter turns that set it upright."""
    random = np.random.default_rng(seed)
    across, down = random.normal(size=(2, width + 1, height + 1, 6))
    pieces = []
    for x, y in np.ndindex(width, height):
        true = [across[x, y], down[x + 1, y], across[x, y + 1], down[x, y]]
        border = [y == 0, x == width - 1, y == height - 1, x == 0]
        sides = [
            dt.FLAT if flats and outer else side + noise * random.normal(size=6)
            for side, outer in zip(true, border, strict=True)
        ]
        turns = int(random.integers(4)) * turn
        pieces.append(dt.JigsawPiece((x, y, turns), sides[turns:] + sides[:turns]))
    return [pieces[index] for index in random.permutation(len(pieces))]


def strays(count, seed):
    sides = np.random.default_rng([seed, 1]).normal(size=(count, 4, 6))
    return [dt.JigsawPiece((-9, -9, 0), list(each)) for each in sides]


def distances(pieces):
    sides = np.array([np.zeros(6) if s is dt.FLAT else s for piece in pieces for s in piece.sides], "f4")
    squares = (sides**2).sum(axis=1)
    matrix = sides @ (-2 * sides.T)
    matrix += squares
    matrix += squares[:, None]
    return matrix


def poses(rows, home=lambda piece: piece.name):
    """The motions that take pieces from home to where they lie. A right assembly has just one."""
    return [
        (complex(x, y) - complex(*home(laid.piece)[:2]) * 1j**turns, turns)
        for y, row in enumerate(rows)
        for x, laid in enumerate(row)
        if laid
        for turns in [(laid.turns - home(laid.piece)[2]) % 4]
    ]
