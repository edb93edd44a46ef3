"""However a job is divided, stopped and resumed, its parts add up."""

import random
from collections import Counter
from itertools import combinations

import pytest

from dovetile import Stopped, jobs, plane
from dovetile.cover import Problem
from dovetile.jigsaw import EdgePuzzle
from dovetile.jobs.leases import Outcome
from dovetile.jobs.ledger import Ledger, tally_of, untouched
from dovetile.jobs.questions import census_question, count_question
from dovetile.jobs.splitting import Portion, split_job
from dovetile.search.budget import Budget
from tests.jigsaw.boxes import box
from tests.jobs.problems import NONOMINOES, bedlam, boxed, macmahon, queens, triple


def resumed_until_done(monkeypatch, run):
    """Interrupt a run after every few shifts. Gives its answer, and how often it was interrupted."""
    record, seen = Ledger.record, Counter()

    def interrupting(ledger, outcome):
        record(ledger, outcome)
        seen["shifts"] += 1
        if seen["shifts"] in (1, 2, 5, 11, 23):
            raise KeyboardInterrupt

    monkeypatch.setattr(Ledger, "record", interrupting)
    while True:
        try:
            return run(), seen["stops"]
        except KeyboardInterrupt:
            seen["stops"] += 1


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [
        (boxed("pentominoes", "20x3"), (8, 4, 2)),
        (boxed("soma", "3x3x3"), (11520, 480, 240)),
        (boxed("dominoes", "4x4", count="any"), (36, 12, 9)),
    ],
)
def test_packings(always_planned, restless, monkeypatch, file, puzzle, expected, threads):
    found, stops = resumed_until_done(
        monkeypatch, lambda: jobs.count(puzzle, checkpoint=file, threads=threads)
    )
    assert triple(found) == expected
    assert stops >= 3


def test_a_count_that_outgrows_a_double(always_planned, file):
    puzzle = boxed("dominoes", "12x12", count="any")
    for _ in range(2):
        assert jobs.count(puzzle, checkpoint=file, total_only=True).total == 53060477521960000


def test_covers_agree_with_trying_every_subset(restless, tmp_path):
    totals = set()
    for seed in range(25):
        rng = random.Random(seed)
        options = [
            dict.fromkeys(rng.sample("abcd", rng.randint(1, 2))) | {"x": rng.choice("rg")}
            if rng.random() < 0.4
            else dict.fromkeys(rng.sample("abcd", rng.randint(1, 2)))
            for _ in range(13)
        ]
        ranges = {"a": (1, 1), "b": (1, 2), "c": (0, 2), "d": (2, 2)}
        expected = sum(
            len({option["x"] for option in chosen if "x" in option}) < 2
            and all(low <= sum(item in o for o in chosen) <= high for item, (low, high) in ranges.items())
            for size in range(8)
            for chosen in combinations(options, size)
        )
        problem = Problem(options, secondary="x", counts=ranges)
        assert jobs.count(problem, checkpoint=tmp_path / str(seed)) == expected
        totals.add(expected)
    assert len(totals) > 10


def test_queens(restless, monkeypatch, file):
    assert resumed_until_done(monkeypatch, lambda: jobs.count(queens(8), checkpoint=file)) == (92, 5)


@pytest.mark.parametrize("turn", [True, False])
def test_edge_matching(restless, monkeypatch, file, turn):
    puzzle = EdgePuzzle(box(4, 4, labels=2, shuffle=turn), size="4x4", fit="opposite", turn=turn)
    found, stops = resumed_until_done(monkeypatch, lambda: jobs.count(puzzle, checkpoint=file))
    assert found == puzzle.count()
    assert found.total and stops


def test_census(restless, monkeypatch, file):
    found, stops = resumed_until_done(monkeypatch, lambda: jobs.census(9, checkpoint=file))
    assert (found.classes, stops) == (NONOMINOES, 5)


def test_census_with_heesch_numbers(file):
    assert jobs.census(7, heesch=True, checkpoint=file) == plane.census(7, heesch=True)


def test_a_puzzle_with_no_parts(file):
    for _ in range(2):
        assert triple(jobs.count(boxed("pentominoes", "7x7"), checkpoint=file)) == (0, 0, 0)
    assert not jobs.status(file).partial


def test_without_a_checkpoint_or_a_cluster():
    assert jobs.count(queens(6)) == 4
    assert jobs.census(4).classes == plane.census(4).classes


def test_a_time_out_is_told_as_each_kind_tells_it(tmp_path):
    assert jobs.count(bedlam(), checkpoint=tmp_path / "a", timeout=0).status == "stopped"
    assert jobs.count(macmahon(), checkpoint=tmp_path / "b", timeout=0).status == "stopped"
    assert jobs.census(14, checkpoint=tmp_path / "c", timeout=0).status == "stopped"
    with pytest.raises(Stopped):
        jobs.count(queens(14), checkpoint=tmp_path / "d", timeout=0)


@pytest.mark.parametrize(
    "question",
    [
        lambda: count_question(boxed("one-sided-pentominoes", "15x6"), Budget()),
        lambda: count_question(queens(16), Budget()),
        lambda: count_question(macmahon(), Budget()),
        lambda: census_question(17, "square", False),
    ],
)
def test_the_list_repeats_and_no_part_dominates(question):
    first, second = (split_job(question().make_job(), Budget(threads=threads)) for threads in (1, 4))
    assert first == second
    assert len({portion.description for portion in first}) == len(first) > 50
    assert sum(portion.share for portion in first) == pytest.approx(1)
    assert max(portion.share for portion in first) < 0.05


def test_an_outcome_that_arrives_twice_counts_once():
    ledger = Ledger(untouched([Portion("a", 1.0)]))
    outcome = Outcome(ledger.waiting.pop(), Counter(n=5), [Portion("b", 0.5)], 1, 0.0)
    ledger.record(outcome)
    ledger.record(outcome)
    assert tally_of(ledger.entries) == {"n": 5}
    assert [ledger.portion(ticket) for ticket in ledger.waiting] == outcome.rest
