import numpy as np

import dovetile as dt


def test_numpy_integers_serve_as_plain_ones():
    def laid(number):
        board = dt.Polyomino.rectangle(number(6), number(6))
        domino = dt.Polyomino(["##"])
        return dt.tile_polyominoes([domino], covering=board, reuse=True, seed=number(7), threads=number(1))

    assert laid(np.int64) == laid(int) is not None
    assert dt.periodic_drawing(["##"], columns=np.uint8(20), rows=np.uint8(20)) == dt.periodic_drawing(
        ["##"], columns=20, rows=20
    )
