"""``--checkpoint``, ``--cluster`` and ``--estimate``. What serves them is imported only if one is given."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from dovetile.cli.options import Command

_OPTIONS = (
    click.option("--checkpoint", metavar="FILE", help="Record progress here, and resume from it."),
    click.option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler, or on a 'local' one."),
    click.option("--estimate", is_flag=True, help="Only predict the count and the running time."),
)


def long_run_options(*, estimate: bool = True) -> Callable[[Command], Command]:
    """The command gets a ``long_run``, which is None without these flags."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_long_run(
            checkpoint: str | None, cluster: str | None, estimate: bool = False, **rest: Any
        ) -> int:
            if checkpoint is None and cluster is None and not estimate:
                return command(long_run=None, **rest)
            from dovetile.cli.long_runs import LongRun

            return command(long_run=LongRun(checkpoint, cluster, estimate), **rest)

        decorated: Command = with_long_run
        for option in reversed(_OPTIONS if estimate else _OPTIONS[:2]):
            decorated = option(decorated)
        return decorated

    return decorate
