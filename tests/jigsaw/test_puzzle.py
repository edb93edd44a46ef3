import json
from collections import Counter
from itertools import product
from operator import eq
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dovetile as dt
from dovetile.jigsaw import FLAT, EdgePuzzle, JigsawPiece, OrientedPiece, cut
from dovetile.jigsaw.by_label.boards import Board, Setup
from dovetile.jigsaw.by_label.branches import Deepest, Finder
from dovetile.jigsaw.by_label.counting import EdgeJob
from dovetile.jigsaw.by_label.finding import some_layouts
from dovetile.jigsaw.by_label.restarts import with_restarts
from dovetile.jigsaw.by_label.skeletons import skeletons
from dovetile.jigsaw.layouts import upright
from dovetile.jigsaw.orders import ORDERS
from dovetile.jigsaw.solve_by_label import Solver
from dovetile.search.budget import Budget
from dovetile.search.runner import run_job
from tests.jigsaw import boxes
from tests.jigsaw.boxes import box, check, names, opposite

TANGLED = [(0, 0), (1, 2), (2, 3), (3, 3), (0, 1)]
FITS = {
    "equal": ("equal", eq, [(0, 0), (1, 1), (2, 2)]),
    "opposite": ("opposite", opposite, [(0, 0), (1, -1), (2, -2)]),
    "pairs": (TANGLED, lambda a, b: (a, b) in TANGLED or (b, a) in TANGLED, TANGLED),
}


def macmahon():
    sides = sorted({min(boxes.turned(each, n) for n in range(4)) for each in product(range(3), repeat=4)})
    return EdgePuzzle([JigsawPiece(n, each) for n, each in enumerate(sides)], size="6x4", frame=0)


@pytest.mark.parametrize("frame", ["flat", "none", 0])
@pytest.mark.parametrize("rule", FITS)
@settings(max_examples=45)
@given(data=st.data(), turn=st.booleans())
def test_agrees_with_brute_force(frame, rule, data, turn):
    fit, match, joins = FITS[rule]
    if frame == "flat":
        joins = [pair for pair in joins if 0 not in pair]
    border, most = {
        "flat": (FLAT, 12),
        "none": (None, 4 if turn else 6),
        0: (0, 9 if rule != "pairs" else 6),
    }[frame]
    size, pieces = data.draw(boxes.small_boxes(joins, border, most, turn))
    fixed = {}
    if data.draw(st.integers(0, 2)) == 0:
        place = tuple(data.draw(st.integers(0, length - 1)) for length in size)
        fixed[place] = OrientedPiece(pieces[0], data.draw(st.integers(0, 3 * turn)))
    rules = {"frame": frame, "turn": turn, "fixed": fixed}
    pictures = boxes.brute_force(pieces, match, size, **rules)
    puzzle = EdgePuzzle(pieces, size=size, fit=fit, **rules)

    counts = puzzle.count()
    assert counts.total == len(pictures)
    if not fixed:
        assert counts.up_to_rotation == boxes.classes(pictures)
    if len(pictures) < 100:
        assert Counter(map(boxes.picture, puzzle.solutions())) == Counter(pictures)
    result = puzzle.solve()
    assert result.status == boxes.status_of(pictures)
    for rows in filter(None, (result.rows, result.other)):
        check(rows, pieces, match, frame)
        assert boxes.picture(rows) in pictures
        assert all(rows[y][x] == laid for (x, y), laid in fixed.items())
        assert turn or not any(laid.turns for row in rows for laid in row)
    if result.partial:
        check(result.partial.rows, pieces, match, frame, result.partial.leftovers)
    if not fixed:
        others = (boxes.brute_force(pieces, match, each, **rules) for each in boxes.sizes_of(pieces))
        assert EdgePuzzle(pieces, fit=fit, **rules).solve().status == boxes.status_of(set().union(*others))


@pytest.mark.parametrize("turn", [True, False])
@pytest.mark.parametrize("size", [(3, 3), (4, 4), (4, 3), (5, 3), (4, 2), (5, 1)])
def test_counts_of_symmetric_boxes(size, turn):
    """One ring of joins has a label of its own, so that no piece but a centre one is alone of its kind."""
    width, height = size
    sides = boxes.grid_sides(width, height, lambda: (1, 1))
    for y, x in product(range(height), range(width)):
        for side, (dx, dy) in enumerate(((0, -1), (1, 0), (0, 1), (-1, 0))):
            if 0 < 2 * x + dx < 2 * width - 2 and 0 < 2 * y + dy < 2 * height - 2:
                sides[y * width + x][side] = 2
    pieces = [JigsawPiece(n, each) for n, each in enumerate(sides)]
    for frame in ("flat", "none") if width * height < 10 else ("flat",):
        pictures = boxes.brute_force(pieces, eq, size, frame, turn)
        counts = EdgePuzzle(pieces, size=size, frame=frame, turn=turn).count()
        assert (counts.total, counts.up_to_rotation) == (len(pictures), boxes.classes(pictures))


def test_a_symmetric_fixed_piece_keeps_the_symmetry():
    pieces = [JigsawPiece(n, [1, 1, 1, 1] if n == 0 else [1, 1, 1, 2]) for n in range(9)]
    fixed = {(1, 1): OrientedPiece(pieces[0], 0)}
    pictures = boxes.brute_force(pieces, eq, (3, 3), "none", fixed=fixed)
    counts = EdgePuzzle(pieces, size="3x3", frame="none", fixed=fixed).count()
    assert (counts.total, counts.up_to_rotation) == (len(pictures), boxes.classes(pictures))


def test_macmahons_squares():
    counts = macmahon().count()
    assert (counts.total, counts.up_to_rotation) == (106_624, 53_312)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("labels", [2, 3])
def test_every_order_gives_the_same_count(order, labels):
    pieces = box(4, 4, labels=labels)
    stock = Solver(EdgePuzzle(pieces, fit="opposite"), Budget()).stock
    board = Board(stock, Setup((4, 4), order), Budget())
    total = len(boxes.brute_force(pieces, opposite, (4, 4)))
    for handover in (0, 5, 15, 16):
        search = board.search()
        search.use_batches(board.packed, handover)
        assert search.advance(10**9, False) == total


def test_a_job_can_be_written_down_split_and_done_elsewhere():
    puzzle = EdgePuzzle(box(5, 4, labels=2), fit="opposite")
    job = Solver(puzzle, Budget()).count_job()
    elsewhere = EdgeJob.restore(json.loads(json.dumps(job.describe())))
    parts = job.parts()
    for _ in range(4):
        parts = [each for part in parts for each in part.split() or [part]]
    assert len(parts) > 10
    tally = Counter()
    for part in parts:
        again = elsewhere.part(json.loads(json.dumps(part.describe())))
        while not again.finished:
            tally += sum(again.advance(1000), Counter())
    assert elsewhere.result(tally) == run_job(job, Budget())
    guesses = [part.probe(seed)[1]["layouts"] for seed in range(200) for part in job.parts()]
    assert sum(guesses) / 200 == pytest.approx(tally["layouts"], rel=0.5)


def test_splitting_a_running_search_keeps_its_results_in_order():
    stock = Solver(EdgePuzzle(box(4, 4, labels=2), fit="opposite"), Budget()).stock
    board = Board(stock, Setup((4, 4)), Budget())

    def results(task, split):
        found, later = [], []
        while not task.finished:
            found += [moves for _, moves in task.advance(37)]
            later[:0] = task.split() if split else ()
        return found + [moves for part in later for moves in results(part, split)]

    whole = results(Finder(board, Deepest()), False)
    assert whole
    assert results(Finder(board, Deepest()), True) == whole


def test_one_answer_on_any_number_of_threads():
    puzzle = EdgePuzzle(box(7, 6, seed=2, labels=4), fit="opposite")
    one, three = puzzle.solve(threads=1), puzzle.solve(threads=3)
    assert (one.status, one.rows, one.other) == (three.status, three.rows, three.other)


def test_a_time_out_shows_the_best_so_far():
    pieces, reports = box(16, 16, labels=6), []
    puzzle = EdgePuzzle(pieces, fit="opposite")
    result = puzzle.solve(timeout=0.4, progress=reports.append)
    assert result.status == "stopped"
    assert reports
    check(result.partial.rows, pieces, opposite, leftovers=result.partial.leftovers)
    assert puzzle.count(timeout=0.05).status == "stopped"


def test_letters_fit_their_capitals():
    pieces = [JigsawPiece("L", [0, "a", 0, 0]), JigsawPiece("R", [0, 0, 0, "A"])]
    assert names(EdgePuzzle(pieces, fit="opposite").solve().rows) == [["L", "R"]]
    assert EdgePuzzle(pieces).solve().reason.kind == "no_mate"


@pytest.mark.parametrize(("size", "labels"), [("1x1", None), ("9x1", None), ("30x20", None), ("30x20", 60)])
def test_what_is_cut_goes_together_again(size, labels):
    puzzle, rows = cut(size, seed=3, labels=labels)
    check(rows, puzzle.pieces, lambda a, b: a + "c" == b or b + "c" == a)
    assert boxes.picture(puzzle.solve().rows) in boxes.turns_of(boxes.picture(rows))
    assert labels in (None, len(puzzle.fit))


def test_bad_input():
    pieces = box(2, 2)
    for options, words in [
        ({"size": "2x2x1"}, "a width and a height"),
        ({"size": (0, 4)}, "from 1 up"),
        ({"fit": "oposite"}, "did you mean 'opposite'"),
        ({"fit": [1]}, "pairs of labels"),
        ({"frame": 99}, "no side has the frame's label 99"),
        (
            {"frame": "none", "fit": [(a, b) for a in range(-4, 5) for b in range(-4, 5)]},
            "needs --size: 2x2, 4x1",
        ),
        ({"size": "2x2", "fixed": {(2, 0): OrientedPiece(pieces[0], 0)}}, "off the board"),
        ({"fixed": {(0, 0): OrientedPiece(box(1, 1)[0], 0)}}, "not one of the pieces"),
    ]:
        with pytest.raises(dt.InputError, match=words):
            EdgePuzzle(pieces, **options).count()


@settings(max_examples=60)
@given(data=st.data(), rule=st.sampled_from(list(FITS)))
def test_skeletons_divide_the_layouts(data, rule):
    fit, match, joins = FITS[rule]
    size, pieces = data.draw(boxes.small_boxes(joins, 0, 6))
    stock = Solver(EdgePuzzle(pieces, fit=fit, frame=0), Budget()).stock
    if (found := skeletons(stock, Setup(size), Budget())) is not None:
        boards = [Board(stock, Setup(size, "spiral", skeleton=each), Budget()) for each in found]
        total = sum(board.search().advance(10**9, False) for board in boards)
        assert total == len(boxes.brute_force(pieces, match, size, 0))


@pytest.mark.parametrize("spoilt", [False, True])
def test_scouts_find_every_layout_and_know_when_they_have(spoilt):
    pieces = box(4, 3, labels=2)
    if spoilt:
        pieces = [JigsawPiece(p.name, p.sides[::-1] if p.name in (2, 6) else p.sides) for p in pieces]
    stock, budget = Solver(EdgePuzzle(pieces, fit="opposite"), Budget()).stock, Budget()
    layouts = with_restarts(stock, Setup((4, 3)), float("inf"), budget, Deepest())
    found = [each.rows(pieces, budget) for each in layouts]
    assert set(map(boxes.picture, found)) == boxes.brute_force(pieces, opposite, (4, 3))


@pytest.mark.parametrize("labels", [2, 3])
def test_the_complete_search_follows_restarts_that_run_out(labels, monkeypatch):
    for name, value in [
        ("UNPLANNED_NODES", 0),
        ("RESTART_NODES", 0),
        ("RESTART_TRIAL", 1),
        ("RESTART_UNIT", 1),
    ]:
        monkeypatch.setattr(f"dovetile.tuning.{name}", value)
    pieces = box(4, 3, labels=labels)
    stock, budget = Solver(EdgePuzzle(pieces, fit="opposite"), Budget()).stock, Budget()
    expected = boxes.brute_force(pieces, opposite, (4, 3))
    layouts = some_layouts(stock, [(4, 3)], budget, Deepest())
    turns = (upright(each, [turn], budget, None) for each in layouts for turn in range(4))
    assert {boxes.picture(each.rows(pieces, budget)) for each in turns if each.size == (4, 3)} == expected


@pytest.mark.parametrize("seed", range(4))
def test_few_labels_give_a_first_solution_in_any_order_of_the_pieces(seed):
    pieces = box(6, 12, labels=2)
    Random(seed).shuffle(pieces)
    check(EdgePuzzle(pieces, fit="opposite").solve(unique=False).rows, pieces, opposite)


def test_a_large_puzzle_with_one_kind_of_join():
    pieces = box(30, 20, labels=1)
    check(EdgePuzzle(pieces, fit="opposite").solve(unique=False).rows, pieces, opposite)
