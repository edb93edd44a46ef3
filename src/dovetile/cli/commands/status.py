from __future__ import annotations

from collections.abc import Iterator

import click

from dovetile.cli import report
from dovetile.cli.options import json_option
from dovetile.cli.progress import duration
from dovetile.jobs.checkpoints.status import Status, status
from dovetile.words import printable


@click.command("status")
@click.argument("file")
@json_option
def command(file: str) -> int:
    """Show how far the run in a checkpoint has come."""
    found = status(file)
    counts = {name: str(number) for name, number in found.counts.items()}
    return report.answer(found.status, vars(found) | {"counts": counts}, _lines(found))


def _lines(found: Status) -> Iterator[str]:
    state = "finished" if not found.partial else "running" if found.running else "not running"
    yield f"A checkpoint of {printable(found.title)}: {state}"
    share = f", roughly {int(100 * found.fraction)}% of the search" * found.partial
    yield f"{found.parts_done:,} of {found.parts:,} parts done{share}, in {duration(found.seconds)} of work"
    yield "Partial count, so far:" if found.partial else "Final count:"
    width = max(len(str(number)) for number in found.counts.values())
    yield from (f"  {name:16}{number:{width}}" for name, number in found.counts.items())
    if found.partial and not found.running:
        yield "Run the same command again to resume."
