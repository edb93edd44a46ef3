"""How far the run in a checkpoint has come."""

from __future__ import annotations

from dataclasses import dataclass

from dovetile.jobs import records
from dovetile.jobs.checkpoints import Path, check_companions, explaining, located
from dovetile.jobs.ledger import share_left, tally_of
from dovetile.jobs.locks import in_use
from dovetile.jobs.subjects import numbers
from dovetile.results import Verdict


@dataclass(frozen=True)
class Status(Verdict):
    """While ``partial``, ``counts`` holds only what has been found so far: the total, or a census's classes.

    ``fraction`` is a rough guess from 0 to 1, and ``seconds`` is the work recorded, summed over all threads.
    """

    title: str
    partial: bool
    running: bool
    parts: int
    parts_done: int
    fraction: float
    seconds: float
    counts: dict[str, int]

    @property
    def status(self) -> str:
        """The verdict: "solved" once every part is in and no shape is unknown, and else "stopped"."""
        return "stopped" if self.partial or self.counts.get("unknown") else "solved"


def status(checkpoint: Path) -> Status:
    """Read a checkpoint, even one that a run is using."""
    name, path = located(checkpoint)
    with explaining(name, "cannot read the checkpoint"):
        check_companions(path)
        head, entries = records.read(path)
        counts = numbers(head.kind, records.job_of(head).result(tally_of(entries)))
    done = sum(not entry.rest for entry in entries)
    partial = done < len(entries)
    if partial and "total" in counts:  # classes under symmetry mean nothing until every part is in
        counts = {"total": counts["total"]}
    fraction = min(0.999, max(0.0, 1 - share_left(entries))) if partial else 1.0
    seconds = sum(entry.seconds for entry in entries)
    return Status(head.title, partial, in_use(path), len(entries), done, fraction, seconds, counts)
