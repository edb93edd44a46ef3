"""From an address, a Dask client or an executor to a pool of workers."""

import logging
import re
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from importlib import import_module
from time import monotonic
from typing import Any

from dovetile.errors import DovetileError, InputError, quoted
from dovetile.jobs.clusters import worker
from dovetile.jobs.clusters.dispatch import Pool
from dovetile.search.budget import Budget

_CONNECT_SECONDS = 4
_RECOUNT_SECONDS = 2
_LOOPBACK = "127.0.0.1"
# Ctrl-C reaches every process of the terminal. The run stops its own workers, once it has saved.
_DEAF = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)"
_ADDRESS = re.compile(r"(?:[a-z]+://)?(?:[\w.-]+|\[[0-9a-fA-F:.]+\]):([0-9]{1,5})/?")


def check_cluster(cluster: object) -> None:
    """Refuse at once what can be no cluster."""
    if isinstance(cluster, str):
        found = _ADDRESS.fullmatch(cluster)
        if cluster != "local" and not (found and 0 < int(found[1]) < 2**16):
            raise InputError(
                f"a cluster is 'local' or a scheduler's address, as in tcp://HOST:8786, not {quoted(cluster)}"
            )
    elif not isinstance(cluster, Executor | getattr(sys.modules.get("distributed"), "Client", Executor)):
        raise InputError(f"cluster is an address, a Dask Client or an Executor, not {quoted(cluster)}")


@contextmanager
def pool_of(cluster: Any, budget: Budget, notice: Callable[[str], object]) -> Iterator[Pool]:
    """What this starts it also ends. The caller's own client or executor stays open."""
    if isinstance(cluster, Executor):
        yield Pool(cluster, lambda: getattr(cluster, "_max_workers", budget.threads))
        return
    with ExitStack() as stack:
        client = _connected(cluster, budget, stack) if isinstance(cluster, str) else cluster
        watch = _Watch(client, notice)
        watch.check_versions()
        executor = client.get_executor(pure=False)
        stack.callback(watch.cancel, executor)
        yield Pool(executor, watch.slots)


def _connected(address: str, budget: Budget, stack: ExitStack) -> Any:
    try:
        dask = import_module("distributed")
    except ImportError:
        raise DovetileError("a cluster needs Dask: pip install 'dovetile[cluster]'") from None
    for log in map(logging.getLogger, ("distributed", "distributed.client")):
        stack.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL + 1)  # their tracebacks would bury our one line
    budget.check()
    if address == "local":
        return stack.enter_context(dask.Client(local_cluster(budget.threads, stack), set_as_default=False))
    try:
        patience = min(_CONNECT_SECONDS, budget.seconds_left() + 0.01)
        return stack.enter_context(dask.Client(address.rstrip("/"), timeout=patience, set_as_default=False))
    except Exception as error:  # whatever answers at that port can make the handshake fail in any way
        budget.check()
        cause = getattr(error.__cause__, "__cause__", None) or error
        raise DovetileError(f"cannot reach a Dask scheduler at {address}: {cause}") from error


def local_cluster(workers: int, stack: ExitStack) -> Any:
    """One-thread workers that listen on loopback alone, until the stack closes."""
    anywhere = f"{_LOOPBACK}:0"
    # Dask opens its HTTP ports even with no dashboard, so they are given nothing to serve.
    routes = {f"distributed.{server}.http.routes": () for server in ("scheduler", "worker")}
    stack.enter_context(
        import_module("dask.config").set({**routes, "distributed.worker.profile.enabled": False})
    )
    cluster = import_module("distributed").LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host=_LOOPBACK,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": anywhere},
        memory_limit=0,
        preload=[_DEAF],
        silence_logs=logging.CRITICAL + 1,
    )
    return stack.enter_context(cluster)


class _Watch:
    """Keeps an eye on a scheduler and its workers."""

    def __init__(self, client: Any, notice: Callable[[str], object]) -> None:
        self._client, self._notice = client, notice
        self._slots: int | None = None
        self._due = 0.0

    def _ask(self, question: Callable[[], Any]) -> Any:
        if self._client.status != "running":
            raise DovetileError("lost the connection to the Dask scheduler")
        try:
            return question()
        except OSError as error:
            raise DovetileError("lost the connection to the Dask scheduler") from error

    def check_versions(self) -> None:
        """Workers that join later are checked by the first work that they get."""
        try:
            versions = self._ask(lambda: self._client.run(worker.version, on_error="return"))
        except ImportError as error:
            raise DovetileError(f"the scheduler lacks this version of Dovetile ({error})") from error
        for address, theirs in versions.items():
            if isinstance(theirs, ImportError | AttributeError):
                theirs = f"none that can take parts ({theirs})"
            if isinstance(theirs, str) and theirs != worker.version():
                raise worker.mismatch(f"the worker at {address}", theirs, worker.version())

    def slots(self) -> int:
        if monotonic() >= self._due or self._client.status != "running":
            slots = sum(self._ask(self._client.nthreads).values())
            if not slots and self._slots != 0:
                self._notice("the cluster has no workers; waiting for one to join")
            self._slots, self._due = slots, monotonic() + _RECOUNT_SECONDS
        return self._slots or 0

    def cancel(self, executor: Executor) -> None:
        if self._client.status == "running":
            executor.shutdown(wait=False)
