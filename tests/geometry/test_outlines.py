import pytest
from hypothesis import given
from hypothesis import strategies as st

import dovetile as dt
from dovetile.geometry.grids.hexagon import HEX
from dovetile.geometry.grids.square import SQUARE
from dovetile.geometry.grids.triangle import TRIANGLE
from dovetile.geometry.outlines import outlines


def area(loop):
    pairs = zip(loop.points, loop.points[1:] + loop.points[:1], strict=True)
    return sum(ax * by - bx * ay for (ax, ay), (bx, by) in pairs) / 2


def test_a_bar_has_four_corners():
    (loop,) = dt.Polyomino(["#####"]).outlines(2, origin=(10, 20))
    assert loop.points == ((10, 20), (20, 20), (20, 22), (10, 22))


def test_a_hole_that_touches_the_outside_is_its_own_loop():
    for shape in dt.Polyomino(["##.", "#.#", "###"]).orientations():
        assert sorted(map(area, shape.outlines(1))) == [-1, 8]


def test_cells_that_meet_at_a_corner_have_a_loop_each():
    assert [area(loop) for loop in dt.Polyomino(["#.", ".#"]).outlines(1)] == [1, 1]


@pytest.mark.parametrize(("grid", "cell_area"), [(SQUARE, 1), (HEX, 3**0.5 / 2), (TRIANGLE, 3**0.5 / 4)])
@given(data=st.data())
def test_loops_are_simple_and_enclose_the_cells(grid, cell_area, data):
    cells = data.draw(st.sets(st.sampled_from(grid.box((5, 5)))))
    loops = outlines(grid, cells)
    assert sum(map(area, loops)) == pytest.approx(len(cells) * cell_area)
    assert sum(area(loop) > 0 for loop in loops) == len(grid.islands(cells))
    assert all(len(set(loop.points)) == len(loop.points) for loop in loops)


@pytest.mark.parametrize(
    ("size", "origin"), [(0, (0, 0)), ("a", (0, 0)), ((2, 3), (0, 0)), (1, 5), (1, (0,))]
)
def test_bad_measures_are_bad_input(size, origin):
    with pytest.raises(dt.InputError, match="cell_size"):
        dt.Polyomino(["#"]).outlines(size, origin=origin)
