"""The progress bar, shown on a terminal once a search has run for a second."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, ClassVar, Self

from dovetile.search.budget import Progress

if TYPE_CHECKING:
    import rich.progress

_QUIET_SECONDS = 1


class ProgressBar:
    _shown: ClassVar[rich.progress.Progress | None] = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    @classmethod
    def hide(cls) -> None:
        """Clear the bar away before anything is printed. The next report brings it back."""
        if cls._shown:
            cls._shown.stop()
            cls._shown = None

    @classmethod
    def show(cls, progress: Progress) -> None:
        if progress.seconds < _QUIET_SECONDS or not (sys.stderr and sys.stderr.isatty()):
            return
        bar = cls._shown = cls._shown or _new_bar()
        words = f"{_short(progress.nodes / progress.seconds)} nodes/s"
        if progress.seconds_left is not None:
            words += f", roughly {duration(progress.seconds_left)} left"
        bar.update(bar.task_ids[0], completed=progress.fraction, description=words, refresh=True)


def _new_bar() -> rich.progress.Progress:
    from rich import console, progress

    bar = progress.Progress(
        progress.BarColumn(30),
        progress.TaskProgressColumn(),
        progress.TextColumn("{task.description}"),
        console=console.Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=1)
    bar.start()
    return bar


def _short(number: float) -> str:
    for size, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if number >= size:
            return f"{number / size:.1f}{letter}"
    return f"{number:.0f}"


def duration(seconds: float) -> str:
    """A length of time, to the precision of a guess."""
    for size, unit in ((365.25 * 86400, "years"), (86400, "days"), (3600, "h"), (60, "min")):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit}" if seconds < 1e4 * size else f"{seconds / size:.0e} {unit}"
    return f"{seconds:.0f} s" if seconds >= 2 else f"{seconds:.1g} s"
