"""What has been counted so far, and what is left.

Each portion that is handed out has a *ticket* number. Only the first outcome for a ticket is recorded, so
work that is sent twice is never counted twice.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import count
from time import monotonic
from typing import NamedTuple

from dovetile.jobs.leases import Outcome, lease_seconds
from dovetile.jobs.splitting import Portion
from dovetile.search.budget import Budget
from dovetile.search.tasks import Tally


class Entry(NamedTuple):
    """One part of the list. Its ``tally`` plus the count of its ``rest`` is always the part's whole count."""

    part: Portion
    tally: Tally
    rest: Sequence[Portion]
    seconds: float


def untouched(parts: Iterable[Portion]) -> list[Entry]:
    return [Entry(part, Tally(), [part], 0.0) for part in parts]


def tally_of(entries: Iterable[Entry]) -> Tally:
    tally = Tally()
    for entry in entries:
        tally.update(entry.tally)
    return tally


def share_left(entries: Iterable[Entry]) -> float:
    return sum(portion.share for entry in entries for portion in entry.rest)


class Ledger:
    """An entry is replaced in one step and never changed, so ``entries`` is sound wherever Ctrl-C strikes."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self.waiting: deque[int] = deque()  # the tickets that no one is working on
        self._tickets = count()
        self._owners: dict[int, int] = {}
        self._open: list[dict[int, Portion]] = [{} for _ in self.entries]
        self._started = monotonic()
        self._at_start = self._left = share_left(self.entries)
        for number in reversed(range(len(self.entries))):
            self._issue(number, self.entries[number].rest)

    @property
    def finished(self) -> bool:
        return not self._owners

    @property
    def fraction(self) -> float:
        """Roughly how much is done of what was left at the start."""
        return min(1.0, max(0.0, 1 - self._left / self._at_start)) if self._at_start else 0.0

    def lease_seconds(self, budget: Budget, least: float) -> float:
        return lease_seconds(monotonic() - self._started, budget.seconds_left(), least)

    def portion(self, ticket: int) -> Portion:
        return self._open[self._owners[ticket]][ticket]

    def record(self, outcome: Outcome) -> None:
        number = self._owners.pop(outcome.ticket, None)
        if number is None:
            return
        done = self._open[number].pop(outcome.ticket)
        self._left -= done.share - sum(portion.share for portion in outcome.rest)
        self._issue(number, outcome.rest)
        part, tally, _, seconds = self.entries[number]
        rest = list(self._open[number].values())
        self.entries[number] = Entry(part, tally + outcome.tally, rest, seconds + outcome.seconds)

    def _issue(self, number: int, portions: Iterable[Portion]) -> None:
        """The last given goes first. That is depth first, which keeps the list of open portions short."""
        for portion in portions:
            ticket = next(self._tickets)
            self._owners[ticket] = number
            self._open[number][ticket] = portion
            self.waiting.appendleft(ticket)
