"""Guessing a count and its running time before the run.

Random probes give the solutions and the nodes of the whole tree. They know nothing of a memo, so the time
comes from real searches of sample subtrees, set against what probes said of those.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, sqrt
from random import Random
from statistics import fmean, stdev
from time import monotonic
from typing import Any, NamedTuple

from dovetile.errors import Stopped
from dovetile.jobs.subjects import Subject, numbers
from dovetile.search.budget import Budget, cores
from dovetile.search.runner import run
from dovetile.search.seeds import Seed, generator
from dovetile.search.tasks import Job, Json, Part, Tally

_TRIAL_SECONDS = 0.25
_PROBING_SECONDS = (0.5, 3)  # at least, and at most
_SAMPLING_SECONDS = 0.6
_LEAST_ROUNDS = 8
_GOOD_SPREAD = 1.15
_ERRORS = 2.5  # standard errors to each end of an interval; more than 2, as the probes' tails are heavy
_PACE_SPREAD = 1.6  # how far a sample's pace may be from the run's
_MEMO_DECIDES = 4  # a memo that spares this much of a sample spares an unknown amount of the whole
_HUGE = 1e240  # probes saturate not far above


@dataclass(frozen=True)
class Estimate:
    """Guesses at the total and at the seconds that counting takes on ``threads`` threads, with intervals.

    An interval's upper end is None where the probes give no ground for one. ``seconds`` is None where
    remembered counts spare so much of the search that only its bounds can be given. ``exact`` says that the
    count was so quick that it was simply done.
    """

    total: int
    total_interval: tuple[int, int | None]
    seconds: float | None
    seconds_interval: tuple[float, float | None]
    threads: int
    exact: bool = False


class _Guess(NamedTuple):
    mean: float
    spread: float  # the interval runs from mean / spread to mean * spread
    bounded: bool  # false if the mean rests on a few lucky probes, when it is likely to be far too low

    @classmethod
    def of(cls, samples: Sequence[float]) -> _Guess:
        samples = [min(_HUGE, sample) for sample in samples]
        mean = fmean(samples)
        if not mean:
            return cls(0, 1, True)
        error = stdev(sample / mean for sample in samples) / sqrt(len(samples))
        return cls(mean, exp(_ERRORS * error), error < 0.4 and max(samples) < _HUGE)


def estimate_of(subject: Subject, budget: Budget, seed: Seed = None) -> Estimate:
    random, started = generator(seed), monotonic()
    job = subject.plan()
    planning = monotonic() - started
    threads = min(budget.threads, cores())
    trial = _timed(job.parts(), budget, _TRIAL_SECONDS)
    tried = planning + trial.seconds
    if trial.tally is not None:
        total = numbers(subject.kind, job.result(trial.tally))["total"]
        return Estimate(total, (total, total), tried, (tried / threads, tried * _PACE_SPREAD), threads, True)
    nodes, guesses = probed(job, budget, random)
    total, interval = total_of(subject.kind, job, guesses)
    pace, gain = _sampled(job, budget, random) or (trial.seconds / max(1, trial.nodes), None)
    work, spread = nodes.mean * pace, nodes.spread * _PACE_SPREAD
    least = planning + trial.seconds / threads
    most = max(tried, planning + work * spread / sqrt(threads)) if nodes.bounded else None
    if gain is None or gain > _MEMO_DECIDES:
        return Estimate(total, interval, None, (least, most), threads)
    low = max(least, planning + work / threads / spread / max(1, gain) ** 2)
    return Estimate(total, interval, max(low, planning + work / threads), (low, most), threads)


def probed(job: Job[Any], budget: Budget, random: Random) -> tuple[_Guess, dict[str, _Guess]]:
    """Guesses at the nodes and at each tally, from rounds in which every part is probed once."""
    parts, started = job.parts(), monotonic()
    nodes: list[float] = []
    rounds: list[dict[str, float]] = []
    while True:
        nodes.append(0)
        rounds.append({})
        for part in parts:
            budget.check()
            size, found = part.probe(random.getrandbits(63))
            nodes[-1] += size
            for key, number in found.items():
                rounds[-1][key] = rounds[-1].get(key, 0) + number
        spent = monotonic() - started
        if len(rounds) % _LEAST_ROUNDS or spent < _PROBING_SECONDS[0]:
            continue
        guesses = {key: _Guess.of([found.get(key, 0) for found in rounds]) for key in set().union(*rounds)}
        largest = max(guesses.values(), default=_Guess(0, 1, True))
        if spent > _PROBING_SECONDS[1] or (largest.mean and largest.spread < _GOOD_SPREAD):
            return _Guess.of(nodes), guesses


def total_of(kind: str, job: Job[Any], guesses: dict[str, _Guess]) -> tuple[int, tuple[int, int | None]]:
    """The total and its interval. A total never falls as a tally rises, so their ends give its ends."""

    def total(power: int, without: Sequence[str] = ()) -> int:
        tally = Tally(
            {key: round(g.mean * g.spread**power) for key, g in guesses.items() if key not in without}
        )
        return numbers(kind, job.result(tally))["total"]

    shaky = [key for key, guess in guesses.items() if not guess.bounded]
    return total(0), (total(-1), total(1) if 0 < total(1) == total(1, shaky) else None)


class _Timing(NamedTuple):
    tally: Tally | None  # None if time ran out
    nodes: int
    seconds: float


def _timed(parts: Sequence[Part], budget: Budget, seconds: float) -> _Timing:
    started, tally = monotonic(), Tally()
    own = Budget(seconds, threads=1, progress=lambda _: budget.check())
    try:
        for found in run(parts, own):
            tally.update(found)
    except Stopped:
        budget.check()
        return _Timing(None, own.nodes, monotonic() - started)
    return _Timing(tally, own.nodes, monotonic() - started)


def _sampled(job: Job[Any], budget: Budget, random: Random) -> tuple[float, float] | None:
    """The seconds that a probed node really takes, and how many probed nodes a searched one stands for.

    Each sample is the largest subtree on a random descent that can be searched in a moment.
    """
    end = monotonic() + _SAMPLING_SECONDS
    guessed = searched = seconds = 0.0
    while monotonic() < end:
        best = None
        for description in reversed(_descent(job, budget, random, end)):
            timing = _timed([job.part(description)], budget, _SAMPLING_SECONDS / 10)
            if timing.tally is None:
                break
            best = description, timing
            if timing.seconds > _SAMPLING_SECONDS / 40 or monotonic() > end:
                break
        if best:
            guessed += min(_HUGE, job.part(best[0]).probe(random.getrandbits(63))[0])
            searched += best[1].nodes
            seconds += best[1].seconds
    return (seconds / guessed, guessed / searched) if guessed and searched > 1_000 else None


def _descent(job: Job[Any], budget: Budget, random: Random, end: float) -> list[Json]:
    path, parts = [], job.parts()
    while parts and monotonic() < end:
        budget.check()
        weights = [part.left for part in parts]
        [part] = random.choices(parts, weights if sum(weights) else None)
        path.append(part.describe())
        parts = part.split()
    return path
