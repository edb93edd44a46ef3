"""Long counts and censuses: checkpoints, clusters and estimates. See ``docs/long-runs.md``."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

from dovetile.errors import Stopped
from dovetile.jobs.estimates import Estimate, estimate_of
from dovetile.jobs.runs import Run
from dovetile.jobs.statuses import Status, status
from dovetile.jobs.subjects import census_subject, subject_of
from dovetile.search.budget import Budget, OnProgress

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from distributed import Client

    from dovetile.cover.problem import Problem
    from dovetile.jigsaw.puzzle import EdgePuzzle
    from dovetile.jobs.checkpoints import Path
    from dovetile.packing.puzzle import Puzzle
    from dovetile.plane import Census
    from dovetile.search.seeds import Seed

__all__ = ["Estimate", "Status", "census", "count", "estimate", "status"]

_Cluster: TypeAlias = "str | Client | Executor | None"


def count(
    problem: Puzzle | Problem | EdgePuzzle,
    *,
    checkpoint: Path | None = None,
    cluster: _Cluster = None,
    total_only: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
    memory: int | None = None,
) -> Any:
    """What ``problem.count()`` gives, recorded in a checkpoint, worked out on a cluster, or both.

    The same call again resumes from the checkpoint. ``cluster`` is a scheduler's address, "local", a Dask
    ``Client`` or any ``concurrent.futures.Executor``.
    """
    from dovetile.packing.answers import Counts

    budget = Budget(timeout, threads, progress)
    subject = subject_of(problem, budget, total_only, memory)
    try:
        result = Run(checkpoint, cluster).result(subject, budget)
    except Stopped:
        if subject.kind == "packing":
            return Counts("stopped")
        if subject.kind == "cover":
            raise
        from dovetile.jigsaw.answers import EdgeCount

        return EdgeCount("stopped")
    if subject.kind == "packing":
        return Counts("solved", **result)
    return result["total"] if subject.kind == "cover" else result


def census(
    cells: int,
    *,
    grid: str = "square",
    heesch: bool = False,
    checkpoint: Path | None = None,
    cluster: _Cluster = None,
    timeout: float | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
) -> Census:
    """What ``dovetile.plane.census`` gives, with a checkpoint or a cluster as for ``count``."""
    if checkpoint is None and cluster is None:
        from dovetile import plane

        return plane.census(
            cells, grid=grid, heesch=heesch, timeout=timeout, threads=threads, progress=progress
        )
    subject = census_subject(cells, grid, heesch)
    run = Run(checkpoint, cluster)
    try:
        found: Census = run.result(subject, Budget(timeout, threads, progress))
    except Stopped:
        found = replace(subject.plan().result(run.tally()), status="stopped")
    return found


def estimate(
    problem: Puzzle | Problem | EdgePuzzle,
    *,
    total_only: bool = False,
    seed: Seed = None,
    timeout: float | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
    memory: int | None = None,
) -> Estimate:
    """Predict, in a few seconds, the total that ``count`` would give and how long it would take."""
    budget = Budget(timeout, threads, progress)
    return estimate_of(subject_of(problem, budget, total_only, memory), budget, seed)
