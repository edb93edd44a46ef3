"""Guessing the size and the tally of a search from random descents (Knuth, 1975).

Effort is counted in probes and in work, so a seed gives one guess. Only a search whose every descent is slow
is cut short by the clock.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp, sqrt
from random import Random
from statistics import fmean, stdev
from time import monotonic
from typing import Any, NamedTuple

from dovetile import tuning
from dovetile.search.budget import Budget
from dovetile.search.tasks import HUGE, Job, Part, Tally

_SLICE = 20_000  # work, in the units of ``Task.advance``


class Guess(NamedTuple):
    mean: float
    spread: float = 1  # the interval runs from mean / spread to mean * spread
    bounded: bool = True  # false if the mean rests on a few lucky probes, when it is likely to be far too low

    @classmethod
    def of(cls, samples: Sequence[float]) -> Guess:
        samples = [min(HUGE, sample) for sample in samples]
        mean = fmean(samples)
        if not mean:
            return cls(0, exp(tuning.STANDARD_ERRORS), False)
        error = stdev(sample / mean for sample in samples) / sqrt(len(samples))
        return cls(
            mean,
            tuning.LEAST_SPREAD * exp(tuning.STANDARD_ERRORS * error),
            error < 0.4 and max(samples) < HUGE,
        )


def searched(part: Part, work: int, tally: Tally, budget: Budget) -> int:
    """Add what the part finds in that much work to the tally, and return the work left over."""
    step = 64
    while work > 0 and not part.finished:
        budget.check()
        for found in part.advance(step):
            tally.update(found)
        work, step = work - step, min(_SLICE, 2 * step)
    return work


def probed(
    job: Job[Any], parts: Sequence[Part], budget: Budget, random: Random
) -> tuple[Guess, dict[str, Guess]]:
    """Guesses at the nodes and at each tally of these parts, none of which has begun."""
    end = monotonic() + tuning.PROBING_SECONDS
    effort = min(max(tuning.PROBING_PART[0], tuning.PROBING_ROUND // len(parts)), tuning.PROBING_PART[1])
    sizes: list[list[float]] = [[] for _ in parts]
    rounds: list[Mapping[str, float]] = []
    while True:
        tally: dict[str, float] = defaultdict(float)
        for part, size in zip(parts, sizes, strict=True):
            budget.check()
            nodes, found = part.probe(random.getrandbits(63), effort)
            size.append(min(HUGE, nodes))
            for key, number in found.items():
                tally[key] += number
        rounds.append(tally)
        late = monotonic() > end and len(rounds) > 1
        if late or not len(rounds) % tuning.PROBING_BATCH:
            guesses, spent = _guesses(rounds), effort * len(rounds) * len(parts)
            spread = _spread(guesses)
            if (
                late
                or spent >= tuning.PROBING_EFFORT[1]
                or (spent >= tuning.PROBING_EFFORT[0] and spread < tuning.GOOD_SPREAD)
            ):
                break
    whole = Guess.of([sum(each) for each in zip(*sizes, strict=True)])
    if spread > tuning.POOR_SPREAD and whole.mean < HUGE and not late:
        sampled = _sampled(job, parts, [fmean(size) for size in sizes], budget, random, end)
        if _spread(sampled) < spread:
            guesses |= {key: guess for key, guess in sampled.items() if guess.mean}
    return whole, guesses


def _guesses(rounds: Sequence[Mapping[str, float]]) -> dict[str, Guess]:
    keys = {key for found in rounds for key in found}
    return {key: Guess.of([found.get(key, 0) for found in rounds]) for key in keys}


def _spread(guesses: Mapping[str, Guess]) -> float:
    return max(guesses.values(), default=Guess.of([0])).spread


def _sampled(
    job: Job[Any], parts: Sequence[Part], sizes: Sequence[float], budget: Budget, random: Random, end: float
) -> dict[str, Guess]:
    """Where solutions are too rare for probes to meet, search small random subtrees in full."""
    rounds: list[Mapping[str, float]] = []
    work = tuning.SUBTREES_NODES
    while work > 0 and monotonic() < end:
        tally: dict[str, float] = defaultdict(float)
        for part, size in zip(parts, sizes, strict=True):
            waiting, weight = [job.part(part.describe())], 1.0
            while waiting and weight < HUGE:
                budget.check()
                weight *= len(waiting)
                chosen = random.choice(waiting)
                work -= tuning.SPLIT_NODES
                waiting = list(chosen.split()) if weight * tuning.SUBTREE_NODES < 8 * size else []
                if not waiting:
                    found = Tally()
                    waiting, spent = _begun(chosen, found, budget)
                    work -= spent
                    for key, number in found.items():
                        tally[key] += weight * min(HUGE, number)
        rounds.append(tally)
    return _guesses(rounds) if len(rounds) >= tuning.PROBING_BATCH else {}


def _begun(part: Part, tally: Tally, budget: Budget) -> tuple[list[Part], int]:
    """Search a subtree for a moment. Returns the branches that it had no time for, and the work done."""
    spent = tuning.SUBTREE_NODES - searched(part, tuning.SUBTREE_NODES, tally, budget)
    rest: list[Part] = []
    while not part.finished:
        given = part.split()
        rest += given
        if not given:
            spent += tuning.SPLIT_NODES - searched(part, tuning.SPLIT_NODES, tally, budget)
    return rest, spent
