from itertools import islice
from unittest.mock import patch

import pytest
from hypothesis import given, settings

import dovetile as dt
from dovetile.cover import symmetry
from dovetile.cover.engines import Engine, Listing, Recipe
from dovetile.geometry.catalogue import piece_set
from dovetile.packing.copies import Merged
from dovetile.packing.solve import ruled_out
from dovetile.packing.symmetries import Symmetries
from dovetile.search.budget import Budget
from dovetile.search.runner import run
from tests.packing import oracle


def boxed(name, region, count=1, **keys):
    found = piece_set(name)
    pieces = [dt.Piece(shape, count=count, moves=found.moves) for shape in found.shapes.values()]
    return dt.Puzzle(region, pieces, **keys)


def numbers(counts):
    assert counts.status == "solved"
    return counts.total, counts.up_to_rotation, counts.up_to_symmetry


@settings(max_examples=300)
@given(oracle.puzzles())
def test_counts_and_lists_agree_with_brute_force(puzzle):
    expected = oracle.solutions(puzzle)
    classes = oracle.classes(puzzle, expected)
    numbers_found = numbers(puzzle.count())
    assert numbers_found == (
        len(expected),
        len(oracle.classes(puzzle, expected, False)),
        len(classes),
    )
    with patch("dovetile.cover.counting.quick_count", return_value=None):
        assert numbers(puzzle.count()) == numbers_found
    listed = list(map(oracle.laid, puzzle.solutions()))
    assert len(listed) == len(expected) and set(listed) == expected
    distinct = list(map(oracle.laid, puzzle.solutions(distinct=True)))
    assert len(distinct) == len(classes) and oracle.classes(puzzle, distinct) == classes
    with patch("dovetile.tuning.EARLY_CLASSES", 1):
        distinct = list(map(oracle.laid, puzzle.solutions(distinct=True)))
    assert len(distinct) == len(classes) and oracle.classes(puzzle, distinct) == classes
    answer = puzzle.solve()
    assert oracle.laid(answer.placements) in expected if expected else answer.status == "impossible"


@pytest.mark.parametrize("early", [0, 1000])
def test_distinct_solutions_flow_from_a_search_that_could_never_end(early):
    with patch("dovetile.tuning.EARLY_CLASSES", early):
        found = boxed("pentominoes", "15x10", "any").solutions(distinct=True)
        assert len(set(map(oracle.laid, islice(found, 50)))) == 50


@given(oracle.puzzles())
def test_every_engine_and_every_pivot_agrees_with_brute_force(puzzle):
    expected = oracle.solutions(puzzle)
    symmetries = Symmetries(Merged(puzzle, puzzle, [[n] for n in range(len(puzzle.pieces))]), Budget())
    encoding, matrix, group = symmetries.encoding, symmetries.encoding.matrix, symmetries.group

    def found(recipe, forbidden=()):
        return list(run([Listing(Engine(matrix, recipe, forbidden=forbidden))], Budget()))

    for recipe in Recipe(handover=0), Recipe(), Recipe(striking=0), *map(Recipe, matrix.orders[:3]):
        solutions = [oracle.laid(encoding.placements(options)) for options in found(recipe)]
        assert len(solutions) == len(expected) and set(solutions) == expected
    for pivot in symmetry.pivots(matrix, group):
        for again in (0, 2):
            cases = symmetry.cases(matrix, group, [pivot], int, again)
            for recipe in Recipe(), Recipe(striking=0):
                assert sum(weight * len(found(recipe, barred)) for weight, barred in cases) == len(expected)


# Published counts: Polyform Puzzler, Bouwkamp, and OEIS A004003 and A230031.
@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [
        (boxed("pentominoes", "10x6"), (9356, 4678, 2339)),
        (boxed("pentominoes", "20x3"), (8, 4, 2)),
        (boxed("pentominoes", "10x3x2"), (96, 24, 12)),
        (boxed("one-sided-pentominoes", "30x3"), (184, 92, 46)),
        (boxed("soma", "3x3x3"), (11520, 480, 240)),
        (boxed("dominoes", "4x4", "any"), (36, 12, 9)),
        (boxed("tetrahexes", "7x4"), (18, 9, 9)),
        (boxed("hexiamonds", "9x4"), (148, 74, 74)),
    ],
)
def test_published_counts(puzzle, expected, threads):
    assert numbers(puzzle.count(threads=threads)) == expected


@pytest.mark.parametrize("threads", [1, 3])
def test_counts_that_need_the_memo(threads, always_planned):
    assert boxed("dominoes", "14x14", "any").count(threads=threads).total == 112202208776036178000000
    assert boxed("tetrominoes", "8x8", "any").count(threads=threads).total == 19077209438
    ell = dt.Piece(dt.Polyomino(["#.", "##"]), count="any")
    assert dt.Puzzle("12x11", [ell]).count(threads=threads).total == 124693887784  # OEIS A351322


def test_islands_multiply():
    region = [(x + 7 * n, y + 1000 * (n % 2)) for n in range(40) for x in range(6) for y in range(6)]
    assert boxed("dominoes", region, "any").count(total_only=True).total == 6728**40


def test_total_only_leaves_the_other_counts_out():
    assert numbers(boxed("soma", "3x3x3").count(total_only=True)) == (11520, None, None)


def test_an_empty_region_has_one_solution():
    assert numbers(dt.Puzzle([], []).count()) == (1, 1, 1)


def test_a_count_that_runs_out_of_time_says_so():
    reports = []
    counts = boxed("one-sided-pentominoes", "10x9").count(timeout=0.5, progress=reports.append)
    assert (counts.status, counts.total) == ("stopped", None)
    assert reports and all(0 <= report.fraction < 1 for report in reports)


def test_the_command_says_which_number_is_which(dovetile):
    soma = ("count", "--pieces", "soma", "--region", "3x3x3")
    lines = dovetile(*soma).out.splitlines()
    assert ["11520 solutions in all" in lines[0], "480 solutions up to rotation" in lines[1]] == [True, True]
    assert dovetile(*soma, "--json", "--total-only", "--memory", "10M").json == {
        "status": "solved",
        "total": "11520",
        "up_to_rotation": None,
        "up_to_symmetry": None,
    }
    assert dovetile(*soma, "--memory", "lots").code == 2


def test_the_look_for_a_reason_is_no_progress_of_the_count():
    budget = Budget()
    floor = dt.Puzzle("30x30", [dt.Piece(shape, count="any") for shape in dt.PENTOMINOES])
    assert not ruled_out(floor, budget)
    assert budget.fraction == 0
