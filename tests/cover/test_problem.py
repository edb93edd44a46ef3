import itertools

import pytest

import dovetile as dt
from dovetile.cover import Problem


def queens(n):
    options = [[("r", r), ("c", c), ("a", r + c), ("b", r - c)] for r in range(n) for c in range(n)]
    return Problem(options, secondary={item for option in options for item in option[2:]})


def test_knuths_first_example():
    problem = Problem(["ce", "adg", "bcf", "adf", "bg", "deg"])
    assert (problem.solve(), list(problem.solutions()), problem.count()) == ([0, 3, 4], [[0, 3, 4]], 1)


@pytest.mark.parametrize("threads", [1, 2, 4])
def test_secondary_items(threads):
    assert [queens(n).count(threads=threads) for n in (1, 2, 6, 8, 12)] == [
        1,
        0,
        4,
        92,
        14200,
    ]  # OEIS A000170


def test_colours():
    options = [
        {"p": None, "q": None, "x": None, "y": "A"},
        {"p": None, "r": None, "x": "A", "y": None},
        {"p": None, "x": "B"},
        {"q": None, "x": "A"},
        {"r": None, "y": "B"},
    ]
    assert list(Problem(options, secondary="xy").solutions()) == [[1, 3]]


def test_count_ranges():
    assert Problem(["a"] * 6, counts={"a": (2, 3)}).count() == 15 + 20
    assert Problem(["a"] * 6, counts={"a": (0, 10**30)}).count() == 64
    assert Problem(["a"] * 6, counts={"a": 10**30}).solve() is None


def test_an_item_that_no_option_covers_means_no_solutions():
    problem = Problem(["a"], primary="ab")
    assert (problem.solve(), list(problem.solutions()), problem.count()) == (None, [], 0)


def test_nothing_to_cover_has_one_solution():
    problem = Problem([[], "x"], secondary="x")
    assert (problem.solve(), list(problem.solutions()), problem.count()) == ([], [[]], 1)


def test_islands_multiply():
    assert Problem([[n] for n in range(300) for _ in range(2 + n % 2)]).count() == 6**150


def test_a_search_of_any_depth():
    assert Problem([[n, n + 1] for n in range(49_999)]).solve() == list(range(0, 49_999, 2))


def test_seeds_pick_among_the_solutions():
    problem = queens(6)
    assert {tuple(problem.solve(seed=seed)) for seed in range(40)} == set(map(tuple, problem.solutions()))
    assert problem.solve(seed=3) == problem.solve(seed=3, threads=3)


def test_solutions_come_as_they_are_found():
    assert len({tuple(found) for found in itertools.islice(queens(20).solutions(), 5)}) == 5


def test_a_timeout_raises():
    with pytest.raises(dt.Stopped):
        queens(30).count(timeout=0.05)


@pytest.mark.parametrize(
    ("options", "keys", "cause"),
    [
        (["ab", "ac"], {"primary": "ab"}, "option 1 has the unknown item 'c'"),
        (["aba"], {}, "option 0 has the item 'a' twice"),
        ([{"a": "red"}], {}, "colour to the primary item 'a'"),
        (["a"], {"primary": "a", "secondary": "a"}, "named twice"),
        (["ax"], {"secondary": "x", "counts": {"x": 2}}, "only a primary item"),
        (["a"], {"counts": {"a": (3, 2)}}, "backwards"),
        ([[[]]], {}, "hashable"),
    ],
)
def test_bad_problems_name_their_cause(options, keys, cause):
    with pytest.raises(dt.InputError, match=cause):
        Problem(options, **keys)


@pytest.mark.parametrize("threads", [1, 3])
def test_an_item_with_more_options_than_a_node_lists(threads):
    problem = Problem([["a"]] * 150, counts={"a": (1, 2)})
    assert problem.count(threads=threads) == 150 + 150 * 149 // 2
    listed = list(problem.solutions(threads=threads))
    assert len(set(map(tuple, listed))) == len(listed) == 11325 and listed == list(
        problem.solutions(threads=1)
    )
    assert Problem([["a"]] * 150, counts={"a": 148}).count(threads=threads) == 150 * 149 // 2
