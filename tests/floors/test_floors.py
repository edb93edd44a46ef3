"""Floors, against a plain checker and a plain solver."""

import random
from collections import Counter
from contextlib import suppress
from itertools import product
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dovetile as dt
from dovetile.formats.puzzles.reader import from_dict
from dovetile.packing.floors.pairs import all_pairs, matching
from dovetile.packing.floors.paving import paving
from dovetile.packing.floors.site import Site
from dovetile.packing.floors.windows import advancing
from dovetile.packing.strategy import lay_floor
from dovetile.packing.verify.solutions import solution_fault
from dovetile.search.budget import Budget
from tests.floors.plain import DRAWINGS, assert_solves, box, disc, piece, solvable
from tests.steps import find, finished

TETROMINOES = ["I4", "L4", "O4", "S4", "T4"]


class TooLong(Exception):
    pass


def within(most):
    def between(work):
        if work > most:
            raise TooLong

    return between


def laid(puzzle, seed=None):
    """Counted work bounds the search, so that a slow machine fails nothing."""
    return find(puzzle, Budget(), seed, within(5 * 10**9))


def scaled(cells, factor):
    return [(x * factor + dx, y * factor + dy) for x, y in cells for dx, dy in box(factor, factor)]


def dropped(one, side):
    """The cells of copies dropped at random where they fit."""
    drop, region, shapes = random.Random(1), set(), one.shape.orientations()
    for _ in range(4 * side * side):
        x, y = drop.randrange(side), drop.randrange(side)
        cells = {(x + dx, y + dy) for dx, dy in drop.choice(shapes)}
        region |= set() if cells & region else cells
    return region


FLOORS = {
    "T in 100x100": lambda: dt.Puzzle("100x100", [piece("T4")]),
    "Y in 60x60": lambda: dt.Puzzle("60x60", [piece("Y5")]),
    "Y round a court": lambda: dt.Puzzle(scaled(box(3, 3, [(1, 1)]), 10), [piece("Y5")]),
    "Y in steps of half a block": lambda: dt.Puzzle(
        scaled([(x, y) for x, y in box(8, 8) if abs(2 * x - 7) + abs(2 * y - 7) <= 8], 5), [piece("Y5")]
    ),
    "Y in an odd square": lambda: dt.Puzzle("35x35", [piece("Y5")]),
    "P in a ragged region": lambda: dt.Puzzle(dropped(piece("P5"), 40), [piece("P5")]),
    "a bar with no room to stand": lambda: dt.Puzzle("101x3", [piece("I4", moves="turn"), piece("L3")]),
    "T in a staircase": lambda: dt.Puzzle(scaled([c for c in box(9, 9) if sum(c) < 9], 4), [piece("T4")]),
    "tetrominoes in a disc": lambda: dt.Puzzle(disc(60), map(piece, TETROMINOES)),
    "dominoes in the Aztec diamond": lambda: dt.Puzzle(
        [(x, y) for x, y in box(60, 60) if abs(2 * x - 59) + abs(2 * y - 59) <= 60], [piece("domino")]
    ),
    "bars that only slide": lambda: dt.Puzzle("33x31", [piece("I3", moves="slide")]),
    "one-sided pieces": lambda: dt.Puzzle("35x34", [piece("P5", moves="turn")]),
    "exact counts": lambda: dt.Puzzle("40x40", [piece(name, 80) for name in TETROMINOES]),
    "one monomino": lambda: dt.Puzzle("32x32", [piece("I3"), piece("monomino", 1)]),
    "a scarce piece": lambda: dt.Puzzle("31x32", [piece("L3"), piece("monomino", (0, 3))]),
    "one hole anywhere": lambda: dt.Puzzle("31x31", [piece("L3")], optional="all", max_holes=1),
    "a ragged rim": lambda: dt.Puzzle(
        "30x30", [piece("X5")], optional=[c for c in box(30, 30) if min(c) < 2 or max(c) > 27]
    ),
    "a fixed piece": lambda: dt.Puzzle(
        "29x25", [piece("L3"), piece("X5", 1)], fixed=[("X5", [(9, 8), (8, 9), (9, 9), (10, 9), (9, 10)])]
    ),
    "islands far apart": lambda: dt.Puzzle(
        [(x + far, y - far) for x, y in disc(12) for far in (-(10**7), 0, 13, 10**7)],
        map(piece, TETROMINOES),
    ),
    "large pieces": lambda: dt.Puzzle("120x100", [dt.Piece(dt.Polyomino.rectangle(40, 25), count="any")]),
    "many forms": lambda: from_dict({"region": "21x20", "pieces": [{"set": "heptominoes", "count": "any"}]}),
    "a long strip": lambda: dt.Puzzle("2x3000", [piece("L3")]),
}


@pytest.mark.parametrize("seed", [None, 1])
@pytest.mark.parametrize("name", FLOORS)
def test_floors_are_laid(name, seed, monkeypatch):
    monkeypatch.setattr("dovetile.tuning.MIXING_WORK", 0)
    puzzle = FLOORS[name]()
    placements = laid(puzzle, seed)
    assert_solves(puzzle, placements)
    assert placements[: len(puzzle.fixed)] == list(puzzle.fixed)


@pytest.mark.parametrize("gap", [(0, 0), (1, 1), (99, 99), (98, 99), (99, 97), (0, 98), (50, 49), (2, 4)])
def test_trominoes_leave_any_one_cell(gap):
    puzzle = dt.Puzzle(box(100, 100, [gap]), [piece("L3")])
    assert_solves(puzzle, laid(puzzle))


def hexagon(side):
    return [[x, y] for x, y in box(2 * side + 1, 2 * side + 1) if side <= x + y <= 3 * side]


def hexagon_of_triangles(side):
    return [[x, y, t] for x, y in box(2 * side, 2 * side) for t in (0, 1) if side <= x + y + t < 3 * side]


@pytest.mark.parametrize("seed", [None, 1])
@pytest.mark.parametrize(
    ("grid", "region", "pieces"),
    [
        ("hex", hexagon(15)[1:], "tetrahexes"),
        ("hex", hexagon(15)[1:], "dihexes"),
        ("triangle", hexagon_of_triangles(12), "hexiamonds"),
        ("triangle", hexagon_of_triangles(12), "diamonds"),
        ("triangle", "18x17", "triamonds"),
        ("cube", "9x10x11", "soma"),
        ("cube", "9x10x11", "dominoes"),
        ("cube", "20x20x1", "tetrominoes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "hexagon",
)
def test_other_grids(grid, region, pieces, seed):
    puzzle = from_dict({"grid": grid, "region": region, "pieces": [{"set": pieces, "count": "any"}]})
    assert solution_fault(puzzle, laid(puzzle, seed)) is None


def test_colours_are_heeded():
    domino = dt.Piece(dt.Polyomino(["##"]), count="any", colours={(0, 0): "red", (1, 0): "blue"})
    stripes = {(x, y): ("red", "blue")[y % 2] for x, y in box(20, 20)}
    assert {one.shape.rows for one in laid(dt.Puzzle("20x20", [domino], colours=stripes), 1)} == {2}


@st.composite
def small_puzzles(draw):
    """A region that pieces were dropped in, so that it often has a solution, and then perhaps spoilt."""
    names = draw(st.lists(st.sampled_from(list(DRAWINGS)), min_size=1, max_size=2, unique=True))
    counts = st.sampled_from(["any", "any", "any", (0, 4), (2, 9), 3])
    pieces = [piece(name, draw(counts), moves=draw(st.sampled_from(["flip", "turn"]))) for name in names]
    drop, region = random.Random(draw(st.integers(0, 10**6))), set()
    for _ in range(30):
        x, y = drop.randrange(5), drop.randrange(4)
        cells = {(x + dx, y + dy) for dx, dy in drop.choice(drop.choice(pieces).shape.orientations())}
        region |= set() if cells & region else cells
    if draw(st.booleans()):
        region = region - {drop.choice(sorted(region))} | {drop.choice(box(7, 6, region))}
    optional = drop.sample(sorted(region), min(len(region), draw(st.sampled_from([0, 0, 2, 5]))))
    return dt.Puzzle(region, pieces, optional=optional, max_holes=draw(st.none() | st.integers(0, 2)))


@given(small_puzzles(), st.none() | st.integers(0, 9))
@settings(max_examples=200)
def test_the_race_agrees_with_the_plain_solver(puzzle, seed):
    found = finished(lay_floor(puzzle, Budget(), seed), Budget())
    if solvable(puzzle):
        assert_solves(puzzle, found)
    else:
        assert found is None


@given(small_puzzles())
@settings(max_examples=120)
def test_no_method_alone_lays_a_wrong_floor_or_gives_a_wrong_proof(puzzle):
    site = Site(puzzle, Budget(), 1)
    if not site.suits_a_floor:
        return
    finished(site.surveying(), site.budget)
    for method in [advancing, lambda site: paving(site, lay_floor), *[matching] * all_pairs(site)]:
        with suppress(TooLong):
            floor = finished(method(site), site.budget, within(40_000_000))
            if floor is None:
                assert not solvable(puzzle)
            elif floor:
                assert_solves(puzzle, site.placements(floor))


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_matching_agrees_with_complete_search(grid):
    draw, verdicts = random.Random(1), Counter()
    pair = (dt.Polyomino if grid == "square" else dt.Polyhex)(cells=[(0, 0), (1, 0)])
    for _ in range(150):
        region = draw.sample(box(6, 6), 28)
        puzzle = dt.Puzzle(region, [dt.Piece(pair, count="any")], optional=region[: draw.randrange(4)])
        site = Site(puzzle, Budget(), draw.choice([None, 1]))
        finished(site.surveying(), site.budget)
        with suppress(TooLong):
            floor = finished(matching(site), site.budget, within(2_000_000))
            verdicts[floor is None] += 1
            assert (floor is None) == (next(puzzle.solutions(), None) is None)
    assert min(verdicts[True], verdicts[False]) > 0


def test_dominoes_are_proved_not_to_pass_a_bottleneck():
    rooms = box(21, 21, [(1, 0), (3, 0)]) + [(x + 22, y) for x, y in box(21, 21, [(2, 1), (4, 1)])]
    assert laid(dt.Puzzle([*rooms, (21, 10), (21, 11)], [piece("domino")])) is None


def test_a_corner_refutes_a_region_too_large_to_list(monkeypatch):
    monkeypatch.setattr("dovetile.tuning.FLOOR_PLACEMENTS", 0)
    assert laid(dt.Puzzle("60x60", [piece("X5")])) is None


def test_no_floor_and_no_proof_is_never_called_impossible():
    with pytest.raises(TooLong):
        find(dt.Puzzle("42x42", [piece("I4")]), Budget(), None, within(300_000_000))
    assert dt.Puzzle("60x60", [piece("Y5")]).solve(timeout=0).status == "stopped"


def test_one_seed_gives_one_floor_however_the_pieces_are_listed():
    def floor(names, seed, threads):
        answer = dt.Puzzle(disc(40), map(piece, names)).solve(seed=seed, threads=threads)
        return [(one.name, one.cells) for one in answer.placements]

    assert floor(TETROMINOES, 7, 1) == floor(TETROMINOES[::-1], 7, 4) != floor(TETROMINOES, 8, 1)


@pytest.mark.parametrize("names", [["domino"], ["I3"], ["L3"], ["L4"], ["P5"], TETROMINOES], ids="+".join)
def test_a_seeded_floor_has_no_seams_and_no_grain(names):
    """Blocks would leave lines that few pieces cross, at even steps or more in one direction."""
    side = 120
    crossings = [Counter(), Counter()]
    for one in laid(dt.Puzzle(box(side, side), map(piece, names)), 1):
        cells = set(one.cells)
        for x, y in cells:
            crossings[0][x] += (x + 1, y) in cells
            crossings[1][y] += (x, y + 1) in cells
    inner = [[lines[n] for n in range(12, side - 12)] for lines in crossings]
    mean = sum(map(sum, inner)) / sum(map(len, inner))
    assert min(map(min, inner)) > 0.25 * mean
    for lines, period in product(inner, (2, 3, 4, 5)):
        assert all(0.8 < fmean(lines[start::period]) / mean < 1.2 for start in range(period))


def test_tile_polyominoes_lays_a_floor_with_every_piece():
    placements = dt.tile_polyominoes(dt.TETROMINOES, covering=disc(50), reuse=True, seed=1)
    assert sorted(cell for one in placements for cell in one.cells) == sorted(disc(50))
    assert {one.piece for one in placements} == set(range(5))


def test_the_command_lays_a_floor(dovetile):
    answer = dovetile("solve", "--pieces", "T4", "--reuse", "--region", "100x100", "--json").json
    assert sorted(tuple(cell) for one in answer["placements"] for cell in one["cells"]) == sorted(
        box(100, 100)
    )
