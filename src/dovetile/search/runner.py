"""The one loop that runs every search.

Tasks run in slices of a few milliseconds. All decisions are taken between slices, in the caller's thread:
that is where time-outs and Ctrl-C strike, and why nothing here needs a lock. Time sets only the size of a
slice and the moment of a split, and a task's results depend on neither.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from time import monotonic
from typing import TYPE_CHECKING, Generic, TypeVar

from dovetile.errors import DovetileError
from dovetile.search.budget import Budget
from dovetile.search.tasks import Job, Tally, Task

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")

_SLICE_SECONDS = 0.02
_ALONE_SECONDS = 0.01  # a search this short is over before threads would pay
_FIRST_WORK = 64
_HELD_RESULTS = 10_000  # a task that is ahead of its turn pauses when it holds this many
_TASKS_AHEAD = 1_000  # how far past the first unfinished task a lazy source is read


_inherited: list[object] = []  # searches from before a fork, kept because closing one would wait too


class _Lane(Generic[T]):
    """A task, the size of its next slice, and its results that wait for their turn."""

    def __init__(self, task: Task[T], work: int = _FIRST_WORK) -> None:
        self.task = task
        self.work = work
        self.held: list[T] = []
        self.busy = self.begun = self.wanted = False
        self.nodes = task.nodes
        self.left = task.left

    def slice(self, seconds: float) -> list[T]:
        """Advance for about that long or until the lane is ``wanted`` back, and at least once."""
        results: list[T] = []
        self.begun = True
        end = monotonic() + seconds
        while not self.task.finished:
            started = monotonic()
            results += self.task.advance(self.work)
            now = monotonic()
            wanted = self.work * _SLICE_SECONDS / 4 / max(now - started, 1e-6)
            self.work = int(max(1, min(wanted, 4 * self.work, 2**24)))
            if now >= end or self.wanted or len(results) >= _HELD_RESULTS:
                break
        return results


class _Run(Generic[T]):
    def __init__(self, tasks: Iterable[Task[T]], budget: Budget, ordered: bool) -> None:
        self.budget = budget
        self.ordered = ordered
        known = isinstance(tasks, Sequence)
        self.lanes = deque(map(_Lane, tasks if known else ()))
        self.source: Iterator[Task[T]] = iter(() if known else tasks)
        self.whole = self.left = sum(lane.left for lane in self.lanes)

    def pull(self) -> bool:
        """Take one more task from a lazy source."""
        task = next(self.source, None)
        if task is not None:
            self.lanes.append(_Lane(task))
            self.left += task.left
        return task is not None

    def record(self, lane: _Lane[T]) -> None:
        left = 0.0 if lane.task.finished else lane.task.left
        self.budget.nodes += lane.task.nodes - lane.nodes
        self.left += left - lane.left
        lane.nodes, lane.left = lane.task.nodes, left
        if self.whole:
            self.budget.fraction = min(1.0, max(0.0, 1 - self.left / self.whole))

    def results(self, long: bool) -> Generator[T, None, None]:
        spent = 0.0
        while self.lanes or self.pull():
            if self.budget.threads > 1 and (long or spent > _ALONE_SECONDS):
                yield from self.in_threads()
                return
            self.budget.check()
            lane, started = self.lanes[0], monotonic()
            found = lane.slice(0)
            spent += monotonic() - started
            self.record(lane)
            if lane.task.finished:
                self.lanes.popleft()
            yield from found

    def in_threads(self) -> Iterator[T]:
        from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

        running: dict[Future[list[T]], _Lane[T]] = {}
        with ThreadPoolExecutor(self.budget.threads, "dovetile") as pool:
            while self.lanes or self.pull():
                self.budget.check()
                for lane in self.ready(self.budget.threads - len(running)):
                    lane.busy = True
                    running[pool.submit(lane.slice, _SLICE_SECONDS)] = lane
                for lane in running.values():
                    lane.wanted = len(running) < self.budget.threads  # so that it can be split soon
                for future in wait(running, _SLICE_SECONDS, FIRST_COMPLETED).done:
                    lane = running.pop(future)
                    lane.busy = False
                    lane.held += future.result()
                    self.record(lane)
                    if not self.ordered:
                        yield from lane.held
                        lane.held = []
                        if lane.task.finished:
                            self.lanes.remove(lane)
                yield from self.due()

    def due(self) -> Iterator[T]:
        """The results whose turn has come."""
        while self.lanes:
            lane = self.lanes[0]
            held, lane.held = lane.held, []
            yield from held
            if lane.busy or not lane.task.finished:
                return
            self.lanes.popleft()

    def ready(self, idle: int) -> list[_Lane[T]]:
        """Up to ``idle`` lanes to run now, the earliest first. Makes more where there are too few."""
        while True:
            waiting = (lane for lane in self.lanes if not lane.busy and not lane.task.finished)
            lanes = list(islice((lane for lane in waiting if len(lane.held) < _HELD_RESULTS), idle))
            if len(lanes) == idle or (self.ordered and len(self.lanes) >= _TASKS_AHEAD):
                return lanes
            if not self.pull() and not any(self.split(lane) for lane in lanes if lane.begun):
                return lanes

    def split(self, lane: _Lane[T]) -> bool:
        parts = [_Lane(task) for task in lane.task.split()]
        place = self.lanes.index(lane) + 1
        for part in reversed(parts):
            self.lanes.insert(place, part)
            self.left += part.left
        self.record(lane)
        return bool(parts)


def run(
    tasks: Iterable[Task[T]], budget: Budget, *, ordered: bool = True, long: bool = False
) -> Generator[T, None, None]:
    """The results of the tasks, as they are found. Raises ``Stopped`` when the budget ends.

    In order, they are the same on any number of threads. ``tasks`` may be lazy, and then even endless.
    Threads start once the work has lasted a moment, or at once where it is known to be ``long``.
    """
    return _in_one_process(_Run(tasks, budget, ordered).results(long), os.getpid())


def _in_one_process(results: Generator[T, None, None], owner: int) -> Generator[T, None, None]:
    """A forked child has none of the search's threads, and would wait for them for ever."""
    try:
        while os.getpid() == owner:
            try:
                result = next(results)
            except StopIteration:
                return
            yield result
        raise DovetileError("this listing began before a fork; start a new one in the child process")
    finally:
        if os.getpid() == owner:
            results.close()
        else:
            _inherited.append(results)


def first(tasks: Iterable[Task[T]], budget: Budget) -> T | None:
    """The first result in order, or None once every task has finished without one."""
    with closing(run(tasks, budget)) as results:
        return next(results, None)


def run_job(job: Job[T], budget: Budget) -> T:
    """The answer to a job, worked out in this process."""
    tally = Tally()
    for result in run(job.parts(), budget, ordered=False):
        tally.update(result)
    return job.result(tally)
