"""Searches that are written as generators, run to their end."""

from dovetile.packing.strategy import first_solution
from dovetile.search.runner import complete
from dovetile.search.seeds import seed_number
from dovetile.search.steps import Stepwise


def finished(steps, budget, between=lambda work: None):
    """``between`` gets the work done so far at each pause."""
    search = Stepwise(steps)

    def watched():
        for work in search.until(float("inf")):
            between(search.work)
            yield work

    complete(watched(), budget)
    return search.result


def find(puzzle, budget, seed, between=lambda work: None):
    return finished(first_solution(puzzle, budget, seed_number(seed)), budget, between)
