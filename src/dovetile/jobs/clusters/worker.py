"""What runs on a worker. ``version``, and the first argument of ``work``, must stay in every release."""

import zlib
from collections.abc import Sequence
from threading import Lock, Timer
from time import monotonic
from typing import Any, NamedTuple

from dovetile.errors import DovetileError
from dovetile.jobs.leases import Lease, Outcome
from dovetile.jobs.questions import restored
from dovetile.jobs.splitting import Portion
from dovetile.search.budget import Budget
from dovetile.search.runner import run
from dovetile.search.tasks import Job
from dovetile.version import __version__

_IDLE_SECONDS = 10  # after which a job, with its memo, is let go


class Order(NamedTuple):
    key: str  # names the job among those that a worker holds
    kind: str
    job: bytes | None  # its description, compressed; None if the worker is likely to hold it
    memory: int | None
    portions: Sequence[tuple[int, Portion]]  # with their tickets
    seconds: float


_lock = Lock()
_jobs: dict[str, Job[Any]] = {}
_timers: dict[str, Timer] = {}


def version() -> str:
    return __version__


def mismatch(worker: str, theirs: object, ours: str) -> DovetileError:
    return DovetileError(
        f"{worker} is refused: it has Dovetile version {theirs}, and this run has {ours}; "
        "install one version everywhere"
    )


def work(wanted_version: str, *order: Any) -> list[Outcome] | None:
    """The outcomes of as many of the portions as there was time to begin, or None for want of the job."""
    if wanted_version != version():
        raise mismatch("a worker", version(), wanted_version)
    return _fill(Order(*order))


def _fill(order: Order) -> list[Outcome] | None:
    with _lock:
        if timer := _timers.pop(order.key, None):
            timer.cancel()
        job = _jobs.get(order.key)
        if job is None:
            if order.job is None:
                return None
            job = _jobs[order.key] = restored(order.kind, zlib.decompress(order.job).decode(), order.memory)
    try:
        end = monotonic() + order.seconds
        leases = (
            Lease(job, ticket, portion, order.seconds)
            for n, (ticket, portion) in enumerate(order.portions)
            if not n or monotonic() < end
        )
        return [outcome for outcome in run(leases, Budget(threads=1)) if outcome]
    finally:
        _keep(order.key, job)


def _keep(key: str, job: Job[Any]) -> None:
    with _lock:
        if timer := _timers.get(key):
            timer.cancel()
        _jobs[key] = job
        timer = _timers[key] = Timer(_IDLE_SECONDS, forget, [key])
        timer.daemon = True
        timer.start()


def forget(key: str) -> None:
    with _lock:
        _jobs.pop(key, None)
        if timer := _timers.pop(key, None):
            timer.cancel()
