"""One long run: split or resume, work here or elsewhere, and record."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from typing import Any

from dovetile import tuning
from dovetile.formats.files import Path
from dovetile.jobs.checkpoints.checkpoint import Checkpoint
from dovetile.jobs.checkpoints.schema import Head
from dovetile.jobs.clusters.connecting import check_cluster, pool_of
from dovetile.jobs.clusters.dispatch import Dispatcher
from dovetile.jobs.leases import Lease, Outcome
from dovetile.jobs.ledger import Ledger, share_left, tally_of, untouched
from dovetile.jobs.questions import Question, written
from dovetile.jobs.splitting import split_job
from dovetile.search.budget import Budget
from dovetile.search.runner import run, run_job
from dovetile.search.tasks import Job, Tally


class Run:
    """``notice`` is told what a person at a terminal would want to know."""

    def __init__(
        self,
        checkpoint: Path | None = None,
        cluster: object = None,
        notice: Callable[[str], object] = lambda _: None,
    ) -> None:
        if cluster is not None:
            check_cluster(cluster)
        self._cluster, self._notice = cluster, notice
        self._file = None if checkpoint is None else Checkpoint(checkpoint)
        self._ledger, self._found = Ledger(()), Tally()

    def tally(self) -> Tally:
        """What has been found so far."""
        return self._found + tally_of(self._ledger.entries)

    def result(self, question: Question, budget: Budget) -> Any:
        """The job's result. However the run ends, what it has finished is saved first."""
        file = self._file
        if file is None and self._cluster is None:
            return run_job(question.make_job(), budget, self._found)
        with ExitStack() as stack:
            if file:
                stack.enter_context(file)
            job, description = self._begin(question, budget)
            ledger = self._ledger
            outcomes = self._outcomes(question, job, description, budget, stack)
            try:
                for outcome in outcomes:
                    if outcome:
                        ledger.record(outcome)
                        budget.fraction = ledger.fraction
                    if file:
                        file.save_if_due(ledger.entries)
            finally:
                if file:
                    file.save(ledger.entries)
        if not ledger.finished:
            raise RuntimeError("the run ended with parts uncounted")
        return job.result(self.tally())

    def _begin(self, question: Question, budget: Budget) -> tuple[Job[Any], str]:
        """Fill the ledger. A resumed run takes its job from the file, and plans nothing."""
        file = self._file
        problem = question.fingerprint() if file else ""
        if file and (stored := file.load(problem, question.memory)):
            job, description, entries = stored
            self._ledger = Ledger(entries)
            if not self._ledger.finished:
                done = int(100 * max(0, 1 - share_left(entries)))
                self._notice(f"resuming from {file.name}, roughly {min(99, done)}% done")
            return job, description
        job = question.make_job()
        entries, description = untouched(split_job(job, budget)), written(job.describe())
        if file:
            file.create(Head.new(question.kind, question.title, problem, description, entries), entries)
        self._ledger = Ledger(entries)
        return job, description

    def _outcomes(
        self, question: Question, job: Job[Any], description: str, budget: Budget, stack: ExitStack
    ) -> Iterator[Outcome | None]:
        ledger = self._ledger
        if self._cluster is None:
            return stack.enter_context(closing(run(_Leases(job, ledger, budget), budget, ordered=False)))
        if ledger.entries and ledger.finished:  # a finished checkpoint needs no cluster
            return iter(())

        pool = stack.enter_context(pool_of(self._cluster, budget, self._notice))
        spread = Dispatcher(pool, ledger, question.kind, description, question.memory)
        return stack.enter_context(closing(spread.outcomes(budget)))


class _Leases(Iterator[Lease]):
    """The ledger's waiting portions as tasks. It may run dry, and fill again when a lease hands work back."""

    def __init__(self, job: Job[Any], ledger: Ledger, budget: Budget) -> None:
        self._job, self._ledger, self._budget = job, ledger, budget

    def __next__(self) -> Lease:
        ledger = self._ledger
        if not ledger.waiting:
            raise StopIteration
        ticket = ledger.waiting.popleft()
        seconds = ledger.lease_seconds(self._budget, tuning.LEASE_SECONDS)
        return Lease(self._job, ticket, ledger.portion(ticket), seconds)
