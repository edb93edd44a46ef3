"""How long a probed node really takes.

Probes know nothing of a memo, so sample subtrees are searched in earnest and set against what probes say of
them. The clock is this thread's processor time, which other programs do not disturb.
"""

from random import Random
from time import thread_time
from typing import Any, NamedTuple

from dovetile import tuning
from dovetile.jobs.estimates.probing import searched
from dovetile.search.budget import Budget
from dovetile.search.tasks import HUGE, Job, Json, Tally


class Pace(NamedTuple):
    seconds: float  # for each probed node
    gain: float  # how many probed nodes a searched one stands for


def pace_of(job: Job[Any], budget: Budget, random: Random) -> Pace | None:
    """Each sample is the smallest subtree on a random descent that is worth timing. None if there is none."""
    end = thread_time() + tuning.TIMING_SECONDS
    guessed = nodes = seconds = 0.0
    while thread_time() < end:
        best = None
        for description in reversed(_descent(job, budget, random, end)):
            part, started = job.part(description), thread_time()
            spent = tuning.TIMED_NODES[1] - searched(part, tuning.TIMED_NODES[1], Tally(), budget)
            if not part.finished:
                break
            best = description, part.nodes, thread_time() - started
            if spent > tuning.TIMED_NODES[0] or thread_time() > end:
                break
        if best:
            guessed += min(HUGE, job.part(best[0]).probe(random.getrandbits(63))[0])
            nodes += best[1]
            seconds += best[2]
    return Pace(seconds / guessed, guessed / nodes) if guessed and nodes > 1_000 else None


def _descent(job: Job[Any], budget: Budget, random: Random, end: float) -> list[Json]:
    path, parts = [], job.parts()
    while parts and thread_time() < end:
        budget.check()
        weights = [part.left for part in parts]
        [part] = random.choices(parts, weights if sum(weights) else None)
        path.append(part.describe())
        parts = part.split()
    return path
