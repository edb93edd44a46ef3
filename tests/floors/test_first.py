"""First solutions of exact covers, and of puzzles too small or too varied to be floors."""

import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dovetile as dt
from dovetile import tuning
from dovetile._kernel.floors import Restarts
from dovetile.cover import Problem, first
from dovetile.cover.bandwidth import narrow_order
from dovetile.cover.matrix import Matrix, choose_path
from dovetile.formats.puzzles.reader import from_dict
from dovetile.packing.placements import Encoding
from dovetile.search.budget import Budget
from tests.floors.plain import assert_solves, box, piece
from tests.steps import find, finished


def is_cover(matrix, chosen):
    uses, colours = Counter(), {}
    for number in chosen:
        for item, colour in zip(matrix.options[number], matrix.colours[number], strict=True):
            if colour:
                colours.setdefault(item, set()).add(colour)
            else:
                uses[item] += 1
    uses.update({item: len(shades) for item, shades in colours.items()})
    within = all(least <= uses[item] <= most for item, (least, most) in enumerate(matrix.ranges))
    return within and len(set(chosen)) == len(chosen)


def has_cover(matrix):
    numbers = range(len(matrix.options))
    return any(is_cover(matrix, some) for n in range(len(numbers) + 1) for some in combinations(numbers, n))


@st.composite
def matrices(draw):
    """Items with ranges, which an option may use twice, and then two that take colours."""
    ranges = draw(st.lists(st.sampled_from([(1, 1), (1, 1), (2, 2), (0, 2), (1, 3)]), min_size=1, max_size=5))
    plain = st.lists(st.integers(0, len(ranges) - 1), min_size=1, max_size=3)
    coloured = st.dictionaries(st.integers(len(ranges), len(ranges) + 1), st.integers(0, 2))
    rows = draw(st.lists(st.tuples(plain, coloured), max_size=9))
    options = [(*items, *shades) for items, shades in rows]
    colours = [(*[0] * len(items), *shades.values()) for items, shades in rows]
    return Matrix([*ranges, (0, 1), (0, 1)], options, colours)


@given(matrices(), st.none() | st.integers(0, 99))
@settings(max_examples=300)
def test_the_race_agrees_with_trying_every_subset(matrix, seed):
    with pytest.MonkeyPatch.context() as patch:  # every search joins at once, and the plan is made too
        for name, value in (
            ("FEWEST_ALONE", 0),
            ("JOINING_WORK", 0),
            ("FIRST_SLICE", 8),
            ("PLANNER_JOINS", 100),
        ):
            patch.setattr(tuning, name, value)
        found = finished(first.first_cover(matrix, Budget(), seed), Budget())
    assert is_cover(matrix, found) if has_cover(matrix) else found is None


@given(matrices(), st.integers(0, 99))
@settings(max_examples=300)
def test_dives_alone_agree_with_trying_every_subset(matrix, seed):
    dives = Restarts(matrix.ranges, seed)
    dives.extend(matrix.options, matrix.colours)
    found = dives.run(300_000)
    assert is_cover(matrix, found) if has_cover(matrix) else found is None


def shuffled_matrix(puzzle, seed):
    matrix, draw = Encoding(puzzle, Budget()).matrix, random.Random(seed)
    items, options = range(len(matrix.ranges)), range(len(matrix.options))
    return matrix.renumbered(draw.sample(items, len(items)), draw.sample(options, len(options)))


@pytest.mark.parametrize("pieces", [[piece("Y5")], dt.PENTOMINOES], ids=["plain", "with hubs"])
def test_weaving_finds_the_length_of_a_shuffled_strip(pieces):
    matrix = shuffled_matrix(dt.Puzzle("40x3", pieces), 1)
    places = {item: place for place, item in enumerate(narrow_order(matrix, Budget()))}
    assert len(places) == 120
    spans = [[places[item] for item in option if item in places] for option in matrix.options]
    assert max(max(span) - min(span) for span in spans) < 30


def test_a_shuffled_hard_cover_is_solved():
    options = shuffled_matrix(dt.Puzzle("15x15", [piece("Y5")]), 2).options
    assert sorted(item for n in Problem(options).solve() for item in options[n]) == sorted(
        set().union(*options)
    )


def hexominoes():
    region = box(19, 11) + [(9, 11)]  # noqa: RUF005
    return from_dict({"region": [list(cell) for cell in region], "pieces": [{"set": "hexominoes"}]})


def test_the_hexominoes_are_laid_alike_however_they_are_listed():
    puzzle, draw = hexominoes(), random.Random(3)
    turned = [dt.Piece(p.shape.rotated(), name=p.name) for p in draw.sample(puzzle.pieces, 35)]
    relisted = dt.Puzzle(draw.sample(puzzle.region, 210), turned)
    ours, theirs = find(puzzle, Budget(), None), find(relisted, Budget(), None)
    assert_solves(relisted, theirs)
    assert [(laid.name, laid.cells) for laid in ours] == [(laid.name, laid.cells) for laid in theirs]


@pytest.mark.parametrize("region", ["15x15", "5x5x5"])
def test_threads_and_processor_change_neither_the_answer_nor_the_pauses(region):
    puzzle, runs = dt.Puzzle(region, [piece("Y5")]), []
    for threads, path in ((1, "avx2"), (3, "portable"), (2, "avx2")):
        choose_path(path)
        pauses = []
        runs.append((find(puzzle, Budget(threads=threads), 5, pauses.append), pauses))
    assert runs[0] == runs[1] == runs[2]
    assert len({cell for laid in runs[0][0] for cell in laid.cells}) == len(puzzle.region)
    assert runs[0][1]


def test_seeds_pick_among_solutions():
    puzzle = dt.Puzzle("10x6", dt.PENTOMINOES)
    assert len({frozenset(find(puzzle, Budget(), seed)) for seed in range(5)}) == 5
    assert find(puzzle, Budget(), random.Random(4)) == find(puzzle, Budget(), 4)


def test_a_long_search_that_finds_nothing_is_finished(monkeypatch):
    monkeypatch.setattr(tuning, "PLANNER_JOINS", 3_000_000)
    monkeypatch.setattr(tuning, "JOINING_WORK", 0)
    pauses = []
    assert find(dt.Puzzle("15x13", [piece("Y5")]), Budget(), None, pauses.append) is None
    assert pauses[-1] > tuning.PLANNER_JOINS
