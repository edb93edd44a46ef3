import numpy as np
import pytest

import dovetile as dt
from tests.jigsaw.noisy import distances, noisy_box, poses, strays


def squared(a, b):
    return float(((a - b) ** 2).sum())  # a flat side would raise


def is_right(fit):
    return len(set(poses(fit.rows))) == 1


@pytest.mark.parametrize("flats", [True, False])
def test_every_noisy_join_is_right_though_many_first_choices_are_wrong(flats):
    pieces = noisy_box(15, 11, 100, flats)
    fit = dt.fit_jigsaw(pieces, distances(pieces))
    assert fit.complete and is_right(fit)
    assert len(fit.doubts) <= 3  # noise makes a true join poor now and then


@pytest.mark.parametrize("flats", [True, False])
def test_lost_pieces_leave_gaps_and_strays_are_left_over(flats):
    foreign = strays(4, 101)
    pieces = noisy_box(10, 8, 101, flats)[4:] + foreign
    fit = dt.fit_jigsaw(pieces, distances(pieces))
    assert is_right(fit) and fit.leftovers == foreign and not fit.complete
    assert sum(row.count(None) for row in fit.rows) == 4
    assert "left over" in fit._repr_svg_()


def test_a_lost_border_is_a_row_of_gaps():
    pieces = [piece for piece in noisy_box(7, 6, 2, turn=False) if piece.name[1] > 0]
    fit = dt.fit_jigsaw(pieces, distances(pieces))
    assert fit.rows[0] == [None] * 7 and set(poses(fit.rows)) == {(0, 0)} and not fit.leftovers


@pytest.mark.parametrize("size", [(1, 1), (2, 1), (1, 6), (2, 2), (5, 2), (4, 3)])
@pytest.mark.parametrize("flats", [True, False])
def test_small_and_thin_jigsaws_from_a_function(size, flats):
    fit = dt.fit_jigsaw(noisy_box(*size, 3, flats, noise=0.02), squared)
    assert fit.complete and is_right(fit)


@pytest.mark.parametrize(
    "rescale",
    [lambda c: c * 1e-9, lambda c: c - 500, lambda c: np.where(c < 0.1, c, np.inf), lambda c: 1 * (c > 0.1)],
)
def test_the_scale_of_the_costs_does_not_matter(rescale):
    pieces = noisy_box(6, 5, 4, noise=0.02)
    fit = dt.fit_jigsaw(pieces, rescale(distances(pieces)))
    assert fit.complete and is_right(fit)


def test_a_size_and_no_turning_are_kept_to():
    pieces = noisy_box(6, 4, 5, flats=False, turn=False)
    fit = dt.fit_jigsaw(pieces, distances(pieces), turn=False)
    assert set(poses(fit.rows)) == {(0, 0)} and fit.complete
    tall = dt.fit_jigsaw(pieces, distances(pieces), size="4x6")
    assert (len(tall.rows[0]), len(tall.rows)) == (4, 6) and is_right(tall) and tall.complete


def test_a_piece_that_has_a_twin_is_in_doubt():
    pieces = noisy_box(5, 5, 6, noise=0.02, turn=False)
    middle = next(piece for piece in pieces if piece.name == (2, 2, 0))
    pieces.append(dt.JigsawPiece(middle.name, middle.sides))
    fit = dt.fit_jigsaw(pieces, distances(pieces))
    assert fit.doubts == [((2, 1), (2, 2)), ((1, 2), (2, 2)), ((2, 2), (3, 2)), ((2, 2), (2, 3))]


def test_costs_that_say_nothing_give_doubts_or_leftovers():
    pieces = noisy_box(4, 3, 7)
    assert len(dt.fit_jigsaw(pieces, lambda a, b: 1).doubts) == 17
    assert len(dt.fit_jigsaw(pieces, lambda a, b: np.inf).leftovers) >= 11


@pytest.mark.parametrize(
    ("cost", "message"),
    [
        (lambda a, b: True, "must return a number"),
        (lambda a, b: None, "gave None for the"),
        (lambda a, b: np.nan, "is nan"),
        (np.zeros((4, 4)), "16 x 16"),
        ("near", "a function or"),
    ],
)
def test_a_bad_cost_is_named(cost, message):
    with pytest.raises(dt.InputError, match=message):
        dt.fit_jigsaw(noisy_box(2, 2, 0), cost)


def test_limits_of_pieces_and_time():
    with pytest.raises(dt.InputError, match="over the limit of 5,000"):
        dt.fit_jigsaw(strays(5001, 0), squared)
    with pytest.raises(dt.Stopped):
        dt.fit_jigsaw(noisy_box(2, 2, 0), squared, timeout=0)
