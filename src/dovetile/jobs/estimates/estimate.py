"""Guessing a count and its running time before the run."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from time import thread_time
from typing import Any, NamedTuple

from dovetile import tuning
from dovetile.jobs.estimates.probing import Guess, probed, searched
from dovetile.jobs.estimates.timing import pace_of
from dovetile.jobs.questions import Question, numbers
from dovetile.search.budget import Budget, cores
from dovetile.search.seeds import Seed, generator
from dovetile.search.tasks import Job, Part, Tally


@dataclass(frozen=True)
class Estimate:
    """Guesses at a count. An interval's upper end is None where the probes give no ground for one.

    Attributes:
        total: The number of solutions.
        total_interval: Where it is likely to lie.
        seconds: The running time; None where only bounds can be given, as when remembered counts spare much.
        seconds_interval: Where that is likely to lie.
        threads: On how many threads.
        exact: Whether the count was so quick that it was simply done.

    >>> dt.jobs.estimate(dt.Puzzle("20x3", dt.PENTOMINOES)).total_interval
    (8, 8)
    """

    total: int
    total_interval: tuple[int, int | None]
    seconds: float | None
    seconds_interval: tuple[float, float | None]
    threads: int
    exact: bool = False


def estimate_of(question: Question, budget: Budget, seed: Seed = None) -> Estimate:
    random, started = generator(seed), thread_time()
    job = question.make_job()
    planning = thread_time() - started
    known, parts, trial_nodes, gain = _trial(job, budget)
    trial = thread_time() - started - planning
    threads = min(budget.threads, cores())
    least, tried = planning + trial / threads, planning + trial
    if not parts:
        total = numbers(question.kind, job.result(known))["total"]
        return Estimate(
            total, (total, total), tried, (least, tried * tuning.PACE_SPREAD), threads, exact=True
        )
    nodes, guesses = probed(job, parts, budget, random)
    total, interval = _total(question.kind, job, known, guesses)
    pace = pace_of(job, budget, random)
    work = nodes.mean * (pace.seconds if pace else trial / max(1, trial_nodes))
    spread = nodes.spread * tuning.PACE_SPREAD
    missed = nodes.mean * nodes.spread < trial_nodes  # the trial has met more of the tree than probes see
    most = tried + work * spread / sqrt(threads) if nodes.bounded and not missed else None
    remembers, gain = gain > 1, max(gain, pace.gain if pace else 1)
    if missed or gain > tuning.UNKNOWN_GAIN or (not pace and (remembers or not trial_nodes)):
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
    known, work, nodes = Tally(), tuning.TRIAL_NODES, 0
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
