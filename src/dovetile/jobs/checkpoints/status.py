"""How far the run in a checkpoint has come."""

from dataclasses import dataclass
from typing import Literal

from dovetile.formats.files import Path
from dovetile.jobs.checkpoints import schema as records
from dovetile.jobs.checkpoints.checkpoint import check_companions, explaining, located
from dovetile.jobs.checkpoints.locks import in_use
from dovetile.jobs.ledger import share_left, tally_of
from dovetile.jobs.questions import numbers
from dovetile.results import Verdict


@dataclass(frozen=True)
class Status(Verdict):
    """How far the run in a checkpoint has come. It is true only once the run is finished.

    Attributes:
        title: What is being counted.
        partial: Whether work remains.
        running: Whether a run has the file now.
        parts: Into how many parts the work was split.
        parts_done: How many of those are finished.
        fraction: A rough guess at the share that is done.
        seconds: The work recorded, summed over all threads.
        counts: By name. While partial, only the total, or a census's classes, as found so far.

    >>> import os, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = os.path.join(folder, "run.db")
    ...     counts = dt.jobs.count(dt.Puzzle("20x3", dt.PENTOMINOES), checkpoint=file)
    ...     found = dt.jobs.status(file)
    >>> found.status, found.counts["total"]
    ('solved', 8)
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
    def status(self) -> Literal["solved", "stopped"]:
        """The verdict: "solved" once every part is in and no shape is unknown, and else "stopped"."""
        return "stopped" if self.partial or self.counts.get("unknown") else "solved"


def status(checkpoint: Path) -> Status:
    """Read a checkpoint, even one that a run is using.

    Args:
        checkpoint: Its file.

    >>> import os, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = os.path.join(folder, "run.db")
    ...     counts = dt.jobs.count(dt.Puzzle("20x3", dt.PENTOMINOES), checkpoint=file)
    ...     dt.jobs.status(file).partial
    False
    """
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
