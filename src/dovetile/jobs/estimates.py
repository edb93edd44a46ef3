"""Guessing a count and its running time before the run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from time import thread_time
from typing import Any, NamedTuple

from dovetile.jobs.pacing import pace_of
from dovetile.jobs.probing import Guess, probed, searched
from dovetile.jobs.subjects import Subject, numbers
from dovetile.search.budget import Budget, cores
from dovetile.search.seeds import Seed, generator
from dovetile.search.tasks import Job, Part, Tally

_TRIAL_WORK = 16_000_000  # about half a second
_PACE_SPREAD = 1.6  # how far a sample's pace may be from the run's
_MEMO_DECIDES = 4  # a memo that spares this much of a sample spares an unknown amount of the whole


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


def estimate_of(subject: Subject, budget: Budget, seed: Seed = None) -> Estimate:
    random, started = generator(seed), thread_time()
    job = subject.plan()
    planning = thread_time() - started
    known, parts, trial_nodes, gain = _trial(job, budget)
    trial = thread_time() - started - planning
    threads = min(budget.threads, cores())
    least, tried = planning + trial / threads, planning + trial
    if not parts:
        total = numbers(subject.kind, job.result(known))["total"]
        return Estimate(total, (total, total), tried, (least, tried * _PACE_SPREAD), threads, exact=True)
    nodes, guesses = probed(job, parts, budget, random)
    total, interval = _total(subject.kind, job, known, guesses)
    pace = pace_of(job, budget, random)
    work = nodes.mean * (pace.seconds if pace else trial / max(1, trial_nodes))
    spread = nodes.spread * _PACE_SPREAD
    most = tried + work * spread / sqrt(threads) if nodes.bounded else None
    if not pace or (gain := max(gain, pace.gain)) > _MEMO_DECIDES:
        return Estimate(total, interval, None, (least, most), threads)
    low = max(least, planning + work / threads / spread / gain**2)
    return Estimate(total, interval, max(low, planning + work / threads), (low, most), threads)


class _Trial(NamedTuple):
    known: Tally  # of the parts that it finished
    parts: list[Part]  # the others
    nodes: int
    gain: float


def _trial(job: Job[Any], budget: Budget) -> _Trial:
    """Count for a moment, the lightest part first."""
    parts = sorted(job.parts(), key=lambda part: part.left)
    known, work, nodes = Tally(), _TRIAL_WORK, 0
    for place, part in enumerate(parts):
        description, found = part.describe(), Tally()
        work = searched(part, work, found, budget)
        nodes += part.nodes
        if not part.finished:
            return _Trial(known, [job.part(description), *parts[place + 1 :]], nodes, part.gain())
        known.update(found)
    return _Trial(known, [], nodes, 1.0)


def _total(
    kind: str, job: Job[Any], known: Tally, guesses: dict[str, Guess]
) -> tuple[int, tuple[int, int | None]]:
    """The total and its interval. A total never falls as a tally rises, so their ends give its ends."""

    def total(power: int, doubled: Sequence[str] = ()) -> int:
        tally = Tally({key: round(guess.mean * guess.spread**power) for key, guess in guesses.items()})
        tally.update({key: tally[key] + 1 for key in doubled})
        return numbers(kind, job.result(known + tally))["total"]

    shaky = [key for key, guess in guesses.items() if not guess.bounded]
    return total(0), (total(-1), total(1) if 0 < total(1) == total(1, shaky) else None)
