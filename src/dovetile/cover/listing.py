"""Listing the solutions of a matrix."""

from collections.abc import Generator, Iterable
from contextlib import closing

from dovetile.cover.engines import Engine, Listing
from dovetile.cover.matrix import Matrix
from dovetile.cover.planning import plan
from dovetile.cover.symmetry import Group
from dovetile.search.budget import Budget
from dovetile.search.runner import run

Solutions = Generator[list[int], None, None]


def all_solutions(matrix: Matrix, budget: Budget) -> Solutions:
    return run([Listing(Engine(matrix, plan(matrix, (), budget).recipe))], budget)


def distinct_solutions(matrix: Matrix, group: Group, budget: Budget) -> Solutions:
    """One solution of each orbit under the group: of those that the search meets, the least."""
    recipe, cases, *_ = plan(matrix, group, budget)
    barred = [frozenset(case.forbidden) for case in cases]

    def met(solution: Iterable[int]) -> bool:
        return any(forbidden.isdisjoint(solution) for forbidden in barred)

    tasks = [
        Listing(Engine(matrix, recipe, forbidden=case.forbidden), share=1 / len(cases)) for case in cases
    ]
    with closing(run(tasks, budget)) as solutions:
        for solution in solutions:
            ours = sorted(solution)
            images = (sorted(map(g.option, solution)) for g in group)
            if not any(image < ours and met(image) for image in images):
                yield solution
