"""Options that many commands share."""

import re
from collections.abc import Callable
from functools import partial, wraps
from time import monotonic
from typing import Any

import click

from dovetile import limits
from dovetile.cli.progress import ProgressBar
from dovetile.search.budget import Budget

Command = Callable[..., int]

json_option = click.option("--json", is_flag=True, expose_value=False, help="Print JSON instead.")
seed_option = click.option("--seed", type=int, help="Pick among the answers, repeatably.")


def _memory(context: click.Context, _option: click.Parameter, size: str | None) -> int:
    """The limit holds from when the arguments are read, so that it bounds the puzzle too."""
    found = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?) ?(?:([KMGT])i?B?)?", (size or "").strip(), re.IGNORECASE)
    if size is not None and not found:
        raise click.BadParameter(f"{size!r} is not a size such as 500M or 2G")
    unit = 1024 ** ("KMGT".index((found[2] or "M").upper()) + 1) if found else 0
    memory = min(2**61, int(float(found[1]) * unit)) if found else limits.MEMORY
    context.with_resource(limits.memory_of(memory))
    return memory


_memory_option = partial(
    click.option,
    "--memory",
    metavar="SIZE",
    callback=_memory,
    help="The most to spend on the puzzle, and on partial counts: 500M, 2G, or megabytes. Default: 1G.",
)
memory_option = _memory_option()  # for a command that passes it to a count
memory_limit_option = _memory_option(expose_value=False)


def _from_now(
    _context: click.Context, _option: click.Parameter, seconds: float | None
) -> tuple[float | None, float]:
    """The time runs from when the arguments are read, so that loading a large puzzle counts."""
    return seconds, monotonic()


def search_options(command: Command) -> Command:
    """Add ``--timeout`` and ``--threads``. The command gets a ``budget``, which drives the progress bar."""

    @click.option(
        "--timeout",
        type=click.FloatRange(min=0),
        metavar="SECONDS",
        callback=_from_now,
        help="Stop after this long.",
    )
    @click.option("--threads", type=click.IntRange(1, 4096), metavar="N", help="Default: one for each core.")
    @wraps(command)
    def with_budget(timeout: tuple[float | None, float], threads: int | None, **options: Any) -> int:
        seconds, started = timeout
        return command(budget=Budget(seconds, threads, ProgressBar.show, started), **options)

    return with_budget
