import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dovetile as dt
from dovetile.geometry.grids import GRIDS
from dovetile.geometry.region import Region
from dovetile.geometry.shapes import shape_on
from dovetile.geometry.symmetry import symmetries


@st.composite
def shapes(draw):
    grid = draw(st.sampled_from(list(GRIDS.values())))
    return shape_on(grid, draw(st.sets(st.sampled_from(grid.box([3] * grid.dimension)), min_size=1)))


def test_two_spellings_are_one_value():
    tee = dt.Polyomino([".X.", "XXX"])
    same = dt.Polyomino(cells=[(7, 5), (5, 5), (6, 5), (6, 4), (6, 4)])
    assert tee == same and hash(tee) == hash(same)
    assert list(tee) == [(1, 0), (0, 1), (1, 1), (2, 1)]
    assert (len(tee), tee[0].column, tee[0].row, tee.columns, tee.rows) == (4, 1, 0, 3, 2)
    assert (1, 0) in tee and (0, 0) not in tee
    assert pickle.loads(pickle.dumps(tee)) == tee
    assert dt.Polyomino(["#"]) != dt.Polyhex(["#"])


def test_a_shape_cannot_be_changed():
    with pytest.raises(AttributeError):
        dt.Polyomino(["#"]).cells = ()


def test_a_shape_may_be_empty():
    empty = dt.Polyomino([])
    assert (len(empty), empty.columns, empty.rows, empty.outlines(1)) == (0, 0, 0, [])
    assert empty.orientations() == [empty] == [dt.Polyomino.rectangle(columns=0, rows=3)]


@pytest.mark.parametrize(
    "rows", [["--***-", "----*"], ["01110", "0001"], ["___", "###", "__#"], ["ab-", "  0"]]
)
def test_symbols_for_empty(rows):
    assert dt.Polyomino(rows) == dt.Polyomino(["XXX", "..X"])


def test_turns_are_clockwise_and_mirrors_swap_left_and_right():
    ell = dt.Polyomino(["#.", "#.", "##"])
    assert ell.rotated() == dt.Polyomino(["###", "#.."])
    assert ell.mirrored() == dt.Polyomino([".#", ".#", "##"])
    assert dt.Polyhex(["# #"]).rotated() == dt.Polyhex(["#", " #"])
    assert dt.Polyiamond(["^v"]).mirrored() == dt.Polyiamond(["v^"])
    assert dt.Polyiamond(["v"]).rotated() == dt.Polyiamond(["^"])


def test_pentomino_orientations():
    counts = dict(zip(dt.PENTOMINO_NAMES, (len(p.orientations()) for p in dt.PENTOMINOES), strict=True))
    assert "".join(counts) == "FILNPTUVWXYZ"
    assert (counts["X"], counts["I"], counts["T"], sum(counts.values())) == (1, 2, 4, 63)
    assert [len(t.orientations(reflections=False)) for t in dt.TETROMINOES] == [2, 1, 4, 2, 4]


@given(shapes())
def test_a_shape_reads_back_from_its_repr(shape):
    assert eval(repr(shape), {type(shape).__name__: type(shape)}) == shape


@given(shapes())
def test_motions_keep_neighbours_together(shape):
    grid = shape.grid
    for motion in grid.motions:
        for cell, image in zip(shape, motion.apply(shape), strict=True):
            assert set(motion.apply(grid.neighbours(cell))) == set(grid.neighbours(image))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: dt.Polyomino(cells=[(0, 0.5)]), "whole numbers"),
        (lambda: dt.Polyomino(cells=[(0, 0, 0)]), r"is \[x, y\]"),
        (lambda: dt.Polyomino([(0, 0)]), "cells="),
        (lambda: dt.Polyiamond(cells=[(0, 0, 2)]), "t from 0 to 1"),
        (lambda: dt.Polyiamond(["^^"]), "by turns"),
        (lambda: dt.Polyhex(["##"]), "two characters apart"),
        (lambda: dt.Polyomino.rectangle(columns=-1, rows=2), "columns"),
        (lambda: dt.Polyomino.rectangle(columns=10**6, rows=10**6), "limit"),
    ],
)
def test_bad_shapes_name_their_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_one_line_has_slashes_between_its_rows():
    assert dt.Polyomino("###/..#") == dt.Polyomino(["###", "..#"])
    assert dt.Polycube("##//#.") == dt.Polycube(["##", "", "#."])
    assert dt.Puzzle(".#/##", []).region == ((1, 0), (0, 1), (1, 1))
    assert len(dt.Polyomino(["#/#"])) == 3  # in a row, a slash is a cell like any other


def test_the_ends_of_lines_are_not_cells():
    assert dt.Polyomino(["***\r\n", "--*\n"]) == dt.Polyomino(["###", "..#"])


@pytest.mark.parametrize("name", GRIDS)
def test_a_form_fits_in_the_same_places_by_bits_as_cell_by_cell(name):
    grid, chance = GRIDS[name], random.Random(1)
    box = grid.box([5] * grid.dimension)
    region = Region(grid, [cell for cell in box if chance.random() < 0.9])
    for size in 1, 2, 3, 4:
        form = grid.normalised(chance.sample(grid.box([2] * grid.dimension), size))
        found = region.fits(form, lambda: None)
        assert found and found == region.fits(form, lambda: None, range(len(region)))


def test_the_symmetries_of_a_large_region_carry_each_cell_where_their_motions_do():
    grid = GRIDS["cube"]
    cells = grid.box([5, 5, 5])
    found = list(symmetries(grid, cells))
    assert len(found) == 48
    for motion, landing in found:
        images = motion.apply(cells)
        assert grid.shifted(images, [-n for n in grid.origin(images)]) == [cells[n] for n in landing]
