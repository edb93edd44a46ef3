"""Unlike methods for one question, run by turns until one of them answers it.

Each entrant has a *clock*: its delay, plus its work divided by its share. In each round, those whose clocks
are furthest behind take one step. If several answer in one round, the first in line wins. So the winner
depends on counted work alone, and not on the time or the number of threads.
"""

from collections.abc import Sequence
from typing import TypeVar

from dovetile import tuning
from dovetile.search.runner import side_by_side
from dovetile.search.steps import GAVE_UP, GaveUp, Steps, Stepwise

T = TypeVar("T")


class Entrant(Stepwise[T | GaveUp]):
    """A method that joins once the others' clocks reach ``delay``, and gets its ``share`` of the work."""

    def __init__(self, steps: Steps[T | GaveUp], *, delay: float = 0, share: float = 1) -> None:
        super().__init__(steps)
        self.clock, self.share = delay, share
        self.begun = False

    def step(self) -> int:
        work = super().step()
        self.clock, self.begun = self.clock + work / self.share, True
        return work


def race(entrants: Sequence[Entrant[T]], threads: int = 1) -> Steps[T | GaveUp]:
    """The first result of any entrant that does not give up.

    With ``threads``, the steps of one round run side by side. Only an entrant's first step, in which it
    sets itself up, is then sure to run in the caller's thread, and so only that may look at the budget.
    """
    while entrants := [entrant for entrant in entrants if not entrant.finished]:
        behind = min(entrant.clock for entrant in entrants)
        long = behind > tuning.THREADS_AFTER
        lead = min(tuning.SLICE, behind / 16) if long else 0  # so that there are several steps to a round
        due = [each for each in entrants if each.clock <= behind + lead]
        apart = long and all(entrant.begun for entrant in due)
        work = sum(side_by_side([entrant.step for entrant in due], threads if apart else 1))
        for entrant in due:
            if entrant.finished and entrant.result is not GAVE_UP:
                return entrant.result
        yield work
    return GAVE_UP
