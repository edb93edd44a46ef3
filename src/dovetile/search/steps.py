"""A task that cannot be split is most easily written as a generator, which pauses at each ``yield``.

It yields the *work* that it has done since its last pause. Work is counted and never timed, in units of
roughly a nanosecond, so that decisions which rest on it are the same on every run and every machine.
"""

from collections.abc import Generator, Sequence
from enum import Enum
from typing import Final, Literal, TypeVar

from dovetile import tuning
from dovetile.search.tasks import Task

T = TypeVar("T")
Steps = Generator[int, None, T]


class GaveUp(Enum):
    """What a search returns when it ends with neither an answer nor a proof that there is none."""

    GAVE_UP = 0

    def __bool__(self) -> Literal[False]:
        return False


GAVE_UP: Final = GaveUp.GAVE_UP


class Stepwise(Task[T]):
    """Such a generator as a task. Its one result is what the generator returns."""

    movable = False  # it may look at the budget, which reports progress
    left = 0.0  # nothing is known of its size
    result: T

    def __init__(self, steps: Steps[T]) -> None:
        self._steps = steps
        self.work = 0

    def step(self) -> int:
        """Go on to the next pause, and return the work that this took."""
        try:
            work = next(self._steps)
        except StopIteration as end:
            self.finished, self.result, work = True, end.value, 0
        self.work += work
        return work

    def advance(self, work: int) -> Sequence[T]:
        end = self.work + work * tuning.NODE_WORK
        while not self.finished and self.work < end:
            self.step()
        return [self.result] if self.finished else ()

    def until(self, work: float) -> Steps[T | GaveUp]:
        """Go on as part of another search, but give up once this much work has been done in all."""
        while not self.finished and self.work <= work:
            yield self.step()
        return self.result if self.finished else GAVE_UP
