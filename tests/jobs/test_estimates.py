from random import Random
from statistics import fmean

import pytest

from dovetile import InputError, Stopped, jobs, tuning
from dovetile.jobs.estimates import probing
from dovetile.jobs.questions import count_question
from dovetile.search.budget import Budget
from tests.jobs.problems import BEDLAM, PENTOMINOES, bedlam, boxed, macmahon, queens


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr(tuning, "TIMING_SECONDS", 0.1)


@pytest.fixture
def no_trial(monkeypatch):
    """Even a quick count is left to the probes."""
    monkeypatch.setattr(tuning, "TRIAL_NODES", 0)


@pytest.mark.parametrize(("puzzle", "total"), [([BEDLAM], 460464), (PENTOMINOES, 9356)])
def test_probes_come_within_a_factor_of_two(dovetile, no_trial, puzzle, total):
    found = dovetile("count", *puzzle, "--estimate", "--json").json
    assert set(found) == {"status", "estimate"}
    guess = found["estimate"]
    low, high = map(int, guess["total_interval"])
    assert total / 2 < low < total < high < total * 2
    assert low < int(guess["total"]) < high
    assert 0 < guess["seconds_interval"][0] <= guess["seconds_interval"][1]
    assert not guess["exact"]


def test_a_quick_count_is_simply_done(dovetile):
    assert "Solutions: exactly 9356" in dovetile("count", *PENTOMINOES, "--estimate").out


def test_a_seed_gives_one_total(no_trial):
    first, again, other = (jobs.estimate(macmahon(), seed=s, threads=t) for s, t in [(1, 1), (1, 2), (2, 1)])
    assert (first.total, first.total_interval) == (again.total, again.total_interval)
    assert other.total != first.total
    assert 106624 / 2 < first.total < 106624 * 2


def test_sample_subtrees_are_weighed_fairly(monkeypatch):
    monkeypatch.setattr(tuning, "SUBTREE_NODES", 2_000)
    monkeypatch.setattr(tuning, "SUBTREES_NODES", 10_000_000)
    job = count_question(queens(12), Budget()).make_job()
    [part] = job.parts()
    size = fmean(part.probe(seed)[0] for seed in range(3))
    [guess] = probing._sampled(job, [part], [size], Budget(), Random(0), float("inf")).values()
    assert guess.mean == pytest.approx(14200, rel=0.3)


def test_meeting_no_solution_proves_nothing(always_planned, dovetile, no_trial, monkeypatch):
    monkeypatch.setattr(tuning, "PROBING_EFFORT", (0, 0))
    monkeypatch.setattr(tuning, "SUBTREES_NODES", 100_000)
    monkeypatch.setattr(tuning, "PROBING_PART", (1, 1))
    guess = jobs.estimate(boxed("tetrominoes", "5x4"))
    assert (guess.total, guess.total_interval, guess.exact) == (0, (0, None), False)
    assert (
        "rare or there are none"
        in dovetile("count", "--pieces=tetrominoes", "--region=5x4", "--estimate").out
    )


def test_no_time_is_named_where_the_memo_decides_it(monkeypatch):
    monkeypatch.setattr(tuning, "PROBING_EFFORT", (0, 0))
    monkeypatch.setattr(tuning, "POOR_SPREAD", 100)
    guess = jobs.estimate(boxed("tetrominoes", "12x12", count="any"), total_only=True)
    assert guess.seconds is None and guess.total > 10**20


def test_probes_that_the_trial_outruns_give_no_upper_bound(monkeypatch):
    monkeypatch.setattr(tuning, "TRIAL_NODES", 20_000)
    monkeypatch.setattr("dovetile.jobs.estimates.estimate.probed", lambda *_: (probing.Guess(5), {}))
    guess = jobs.estimate(queens(13))
    assert guess.seconds is None and guess.seconds_interval[1] is None


def test_a_search_with_no_subtree_to_time_takes_the_pace_of_the_trial(monkeypatch):
    monkeypatch.setattr(tuning, "TRIAL_NODES", 20_000)
    monkeypatch.setattr(tuning, "TIMING_SECONDS", 0)
    monkeypatch.setattr(tuning, "PROBING_EFFORT", (0, 0))
    guess = jobs.estimate(queens(13))
    assert guess.seconds_interval[0] <= guess.seconds <= guess.seconds_interval[1]


def test_limits_and_bad_input():
    with pytest.raises(Stopped):
        jobs.estimate(bedlam(), timeout=0)
    with pytest.raises(InputError, match="needs a Puzzle"):
        jobs.estimate("bedlam")
