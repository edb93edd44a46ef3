import math
import random

import pytest
from hypothesis import given, settings

import dovetile as dt
from dovetile import tuning
from dovetile.cover.by_uses import count_by_uses
from dovetile.search.budget import Budget
from tests.cover import oracle


@settings(max_examples=500)
@given(oracle.matrices())
def test_it_agrees_with_the_oracle(matrix):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tuning, "LOOSE_SHARE", 0)
        assert count_by_uses(matrix, Budget(), math.inf, 2**26) == len(oracle.solutions(matrix))


def chain(size):
    options = [[n] for n in range(size)] + [[n, n + 1] for n in range(size - 1)]
    random.Random(size).shuffle(options)
    return dt.cover.Problem(options, counts=dict.fromkeys(range(size), (1, 2)))


def test_a_shuffled_chain_of_ranges():
    """With no link or two links an item has one way, and with one link it has two."""
    ways = [1, 0]  # by whether the link to the next item is taken
    for _ in range(200):
        ways = [ways[0] + 2 * ways[1], 2 * ways[0] + ways[1]]
    assert chain(200).count(timeout=30) == ways[0]


def test_a_chain_of_colours():
    """Each item paints itself and the next unlike, so the count is that of a path's colourings."""
    paints = [(a, b) for a in "rgb" for b in "rgb" if a != b]
    options = [{n: None, f"s{n}": a, f"s{n + 1}": b} for n in range(80) for a, b in paints]
    assert dt.cover.Problem(options, secondary=[f"s{n}" for n in range(81)]).count(timeout=30) == 3 * 2**80


def test_equal_options_are_counted_together():
    assert dt.cover.Problem(["a"] * 4000, counts={"a": 2000}).count(timeout=30) == math.comb(4000, 2000)


def test_it_gives_way_where_work_or_memory_is_short():
    matrix = chain(50).matrix
    assert count_by_uses(matrix, Budget(), 1000, 2**26) is None
    assert count_by_uses(matrix, Budget(), math.inf, 100) is None
