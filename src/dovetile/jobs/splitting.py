"""A job's list of parts. Seeded probes guide it, and no clock does, so a job always gets the same list."""

from heapq import heapify, heappop, heappush
from typing import Any, NamedTuple

from dovetile import tuning
from dovetile.jobs.questions import written
from dovetile.search.budget import Budget
from dovetile.search.tasks import HUGE, Job, Part


class Portion(NamedTuple):
    """Work not begun: a part's description in JSON, and a rough guess at its share of the whole job."""

    description: str
    share: float


class _Guess(NamedTuple):
    lightness: float  # minus the nodes, so that the heaviest tops the heap
    place: tuple[int, ...]
    part: Part
    probed: bool = False


def split_job(job: Job[Any], budget: Budget) -> list[Portion]:
    """Divide the heaviest part again and again. The list keeps the search's order, which memos favour."""
    roots = job.parts()
    if not roots:
        return []
    largest = max(roots, key=lambda part: part.left)
    nodes = _nodes(largest)
    scale = nodes / (largest.left or 1)
    heap = [_Guess(-max(1, scale * part.left), (n,), part, part is largest) for n, part in enumerate(roots)]
    heapify(heap)
    whole: list[_Guess] = []
    # In so deep a tree they are slow, and all say the same.
    probes = tuning.SPLITTING_PROBES if nodes < HUGE else 0
    splits = 0
    while heap and len(heap) + len(whole) < tuning.PARTS and splits < tuning.SPLITS:
        if -heap[0].lightness < tuning.LIGHT_NODES:
            break
        budget.check()
        guess = heappop(heap)
        if not guess.probed and probes:
            probes -= 1
            heappush(heap, guess._replace(lightness=-_nodes(guess.part), probed=True))
            continue
        splits += 1
        below = guess.part.split()
        if not below:
            whole.append(guess)
        left = sum(part.left for part in below)
        for n, part in enumerate(below):
            share = part.left / left if left else 1 / len(below)
            heappush(heap, _Guess(guess.lightness * share, (*guess.place, n), part))
    guesses = sorted(heap + whole, key=lambda guess: guess.place)
    total = sum(guess.lightness for guess in guesses)
    return [Portion(written(guess.part.describe()), guess.lightness / total) for guess in guesses]


def _nodes(part: Part) -> float:
    return max(1.0, min(HUGE, part.probe(0)[0]))
