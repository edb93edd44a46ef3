import random

import pytest

import dovetile as dt

DOMINO = dt.Polyomino(["##"])


def covered(placements):
    return sorted(cell for placement in placements for cell in placement.cells)


def test_the_pentominoes_fill_a_rectangle():
    board = dt.Polyomino.rectangle(columns=10, rows=6)
    placements = dt.tile_polyominoes(dt.PENTOMINOES, covering=board)
    assert covered(placements) == sorted(board)
    assert sorted(placement.piece for placement in placements) == list(range(12))
    for placement in placements:
        assert placement.shape in dt.PENTOMINOES[placement.piece].orientations()
        assert placement.cells == tuple(
            (x + placement.at.column, y + placement.at.row) for x, y in placement.shape
        )
        assert placement.outlines(2) == placement.shape.outlines(
            2, (2 * placement.at[0], 2 * placement.at[1])
        )


def test_spare_pieces_are_fine_and_each_is_used_once():
    placements = dt.tile_polyominoes(
        [dt.PENTOMINOES[0], DOMINO, DOMINO.rotated(), DOMINO], dt.Polyomino(["####"])
    )
    assert [placement.piece for placement in placements] == [1, 2]
    assert dt.tile_polyominoes([DOMINO], covering=dt.Polyomino(["####"])) is None


def test_equal_pieces_are_never_permuted():
    board = set(dt.Polyomino.rectangle(6, 6)) - {(0, 0), (5, 5)}
    assert dt.tile_polyominoes([DOMINO] * 17, covering=board, timeout=60) is None  # not 17! times the work


def test_a_region_keeps_its_coordinates_and_may_have_islands():
    region = [(-5, 3), (-4, 3), (10**6, -7), (10**6, -6)]
    assert covered(dt.tile_polyominoes([DOMINO], covering=region, reuse=True)) == region[:2] + sorted(
        region[2:]
    )


def test_reflections_can_be_forbidden():
    ess = dt.Polyomino([".##", "##."])
    assert dt.tile_polyominoes([ess], covering=ess.mirrored(), reflections=False) is None
    assert dt.tile_polyominoes([ess], covering=ess.mirrored())[0].shape == ess.mirrored()


def test_empty_things():
    assert dt.tile_polyominoes([DOMINO], covering=dt.Polyomino([])) == []
    with pytest.raises(ValueError, match="piece 1 is empty"):
        dt.tile_polyominoes([DOMINO, dt.Polyomino([])], covering=DOMINO)


def test_a_seed_picks_among_the_fits_repeatably():
    def tiled(seed):
        return frozenset(dt.tile_polyominoes([DOMINO], dt.Polyomino.rectangle(4, 2), reuse=True, seed=seed))

    assert len({tiled(seed) for seed in range(60)}) == 5
    assert tiled(7) == tiled(7) and tiled(random.Random(1)) == tiled(random.Random(1))
