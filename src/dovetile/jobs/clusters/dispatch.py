"""Handing a ledger's portions to an executor. Where and when they run is the executor's business."""

import os
import zlib
from collections import Counter
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from typing import NamedTuple

from dovetile import tuning
from dovetile.errors import DovetileError
from dovetile.jobs.clusters import worker
from dovetile.jobs.leases import Outcome
from dovetile.jobs.ledger import Ledger
from dovetile.search.budget import Budget

_ATTEMPTS = 4
_POLL_SECONDS = 0.05


class Pool(NamedTuple):
    """``slots`` says how many calls the executor can run at once, and raises if it is gone."""

    executor: Executor
    slots: Callable[[], int]


class Dispatcher:
    def __init__(self, pool: Pool, ledger: Ledger, kind: str, job: str, memory: int | None) -> None:
        self._pool, self._ledger, self._kind, self._memory = pool, ledger, kind, memory
        self._key = os.urandom(16).hex()
        self._job = zlib.compress(job.encode(), 1)
        self._sent: dict[Future[list[Outcome] | None], list[int]] = {}
        self._failures: Counter[int] = Counter()
        self._slots = max(1, pool.slots())
        self._copies = tuning.ORDERS_A_SLOT * self._slots  # how many more orders will carry the job
        self._pace = 0.0  # the seconds that a portion has lately taken, once any has come back

    def outcomes(self, budget: Budget) -> Generator[Outcome | None, None, None]:
        """Each outcome, with None between. The caller records each before it asks for the next."""
        try:
            while not self._ledger.finished:
                budget.check()
                self._slots = max(1, self._pool.slots())
                while self._ledger.waiting and len(self._sent) < tuning.ORDERS_A_SLOT * self._slots:
                    self._send(self._ledger.lease_seconds(budget, tuning.CLUSTER_LEASE_SECONDS))
                wait(self._sent, _POLL_SECONDS, FIRST_COMPLETED)
                for future in [future for future in self._sent if future.done()]:
                    for outcome in self._receive(future):
                        budget.nodes += outcome.nodes
                        yield outcome
                yield None
        finally:
            for future in self._sent:
                future.cancel()
            worker.forget(self._key)  # an executor's threads keep it in this process

    def _send(self, usual: float) -> None:
        """An order is about a lease's worth, and smaller towards the end, so that workers finish together."""
        ledger = self._ledger
        # Half the work stays unpromised.
        fair = len(ledger.waiting) // (2 * tuning.ORDERS_A_SLOT * self._slots)
        if self._pace:
            fair = int(min(usual / self._pace, max(fair, tuning.LEAST_ORDER * usual / self._pace)))
        size = max(1, min(fair, tuning.ORDER_PORTIONS, len(ledger.waiting)))
        tickets = [ledger.waiting.popleft() for _ in range(size)]
        order = worker.Order(
            self._key,
            self._kind,
            self._job if self._copies > 0 else None,
            self._memory,
            [(ticket, ledger.portion(ticket)) for ticket in tickets],
            usual if len(ledger.waiting) >= self._slots else min(usual, tuning.SHORT_LEASE_SECONDS),
        )
        self._copies -= 1
        try:
            self._sent[self._pool.executor.submit(worker.work, worker.version(), *order)] = tickets
        except Exception as error:  # each executor has errors of its own
            raise DovetileError(f"the cluster takes no more work: {error}") from error

    def _receive(self, future: Future[list[Outcome] | None]) -> list[Outcome]:
        """An order's outcomes. Whatever it has not done waits again."""
        tickets, outcomes = self._sent.pop(future), None
        try:
            outcomes = future.result()
        except DovetileError:
            raise
        except Exception as error:
            self._failures[tickets[0]] += 1
            if isinstance(error, BrokenExecutor) or self._failures[tickets[0]] >= _ATTEMPTS:
                cause = f"{type(error).__name__}: {error}".removesuffix(": ")
                raise DovetileError(f"the cluster failed to count a part ({cause})") from error
        if outcomes:
            pace = sum(outcome.seconds for outcome in outcomes) / len(outcomes)
            self._pace = (pace + (self._pace or pace)) / 2
        else:
            self._copies = tuning.ORDERS_A_SLOT * self._slots
        self._ledger.waiting.extendleft(reversed(tickets[len(outcomes or ()) :]))
        return outcomes or []
