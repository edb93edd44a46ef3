"""The methods behind weights, against trying every weighting."""

from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from dovetile.packing.areas import reachable
from dovetile.packing.floors.pairs import crowded_cells
from dovetile.packing.reasons.linear import linear_weights
from dovetile.packing.reasons.modular import modular_weights
from dovetile.search.budget import Budget
from tests.packing import oracle
from tests.reasons.boards import reusing, weights_hold
from tests.steps import finished

ROWS = st.lists(st.lists(st.integers(0, 2), min_size=1, max_size=8), max_size=4)
RANGES = st.lists(
    st.sampled_from([(1, 1), (2, 2), (4, 4), (6, 6), (0, 1), (0, None)]), min_size=3, max_size=3
)


def weighed(weights, rows):
    return [sum(weights[n] for n in row) for row in rows]


@settings(max_examples=200)
@given(ROWS, RANGES, st.sampled_from([2, 3, 4, 8, 9]))
def test_elimination_finds_weights_whenever_there_are_any(rows, ranges, modulus):
    def good(weights):
        loose = [weight for weight, (least, most) in zip(weights, ranges, strict=True) if least != most]
        whole = sum(weight * least for weight, (least, _) in zip(weights, ranges, strict=True))
        return whole % modulus and not any(n % modulus for n in weighed(weights, rows) + loose)

    found = finished(modular_weights(rows, ranges, modulus), Budget())
    assert all(map(good, found))
    assert bool(found) == any(map(good, product(range(modulus), repeat=3)))


@given(ROWS, RANGES)
def test_the_linear_programme_finds_weights_whenever_small_ones_exist(rows, ranges):
    def good(weights):
        ends = [(weight, ends[weight > 0]) for weight, ends in zip(weights, ranges, strict=True)]
        bounded = all(end is not None for _, end in ends)
        return bounded and sum(w * end for w, end in ends) < 0 <= min(weighed(weights, rows), default=0)

    found = finished(linear_weights(rows, ranges, Budget()), Budget())
    assert good(found) if found else not any(map(good, product(range(-4, 5), repeat=3)))


@settings(max_examples=200)
@given(st.sets(st.sampled_from(list(product(range(4), range(4)))), min_size=1))
def test_crowded_cells_are_found_whenever_dominoes_cannot_cover_a_region(cells):
    puzzle = reusing("dominoes", sorted(cells))
    weights = finished(crowded_cells(puzzle, Budget()), Budget())
    assert weights_hold(puzzle, 0, weights, {}) if weights else oracle.solutions(puzzle)


@given(st.lists(st.tuples(st.integers(1, 7), st.integers(0, 2), st.none() | st.integers(2, 5)), max_size=3))
def test_the_areas_that_pieces_can_make(supplies):
    choices = [
        range(least * size, 1 + (20 if most is None else most * size), size) for size, least, most in supplies
    ]
    assert reachable(supplies, 20) == sum(1 << area for area in {*map(sum, product(*choices))} if area <= 20)
