"""Searches that pause often, so that several can take turns in one thread and in a repeatable order.

Work is counted, never timed, in units of roughly a nanosecond.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping
from contextlib import ExitStack, closing
from typing import Literal, TypeVar

from dovetile.search.budget import Budget

T = TypeVar("T")
Steps = Generator[int, None, T]  # at each pause, yields the work done since the last

SLICE = 10_000_000  # the most work to ask of the kernel at once


def finished(steps: Steps[T], budget: Budget, between: Callable[[int], object] | None = None) -> T:
    """Run a search to its end. ``between`` gets the work done so far at each pause."""
    work = 0
    with closing(steps):
        while True:
            budget.check()
            try:
                work += next(steps)
            except StopIteration as end:
                result: T = end.value
                return result
            if between:
                between(work)


def limited(steps: Steps[T], most: int) -> Steps[T | Literal[False]]:
    """The same search, but one that gives up with False after this much work."""
    with closing(steps):
        while most > 0:
            try:
                work = next(steps)
            except StopIteration as end:
                result: T = end.value
                return result
            most -= work
            yield work
    return False


def by_turns(handicaps: Mapping[Steps[T | Literal[False]], int]) -> Steps[T | Literal[False]]:
    """The first result other than False. The turn goes to the search whose handicap and work are least."""
    spent = dict(handicaps)
    with ExitStack() as stack:
        for steps in spent:
            stack.enter_context(closing(steps))
        while spent:
            steps = min(spent, key=spent.__getitem__)
            try:
                work = next(steps)
            except StopIteration as end:
                result: T | Literal[False] = end.value
                if result is not False:
                    return result
                del spent[steps]
            else:
                spent[steps] += work
                yield work
    return False
