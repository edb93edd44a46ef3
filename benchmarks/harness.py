"""What every benchmark shares: timing, checking, and one table row for each comparison.

A suite is a module of ``benchmarks.suites`` with a function ``run(bench)``.
"""

from __future__ import annotations

import gc
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")


class WrongAnswer(Exception):
    """A solver disagreed with the known answer, so its time means nothing."""


def check(who: str, found: object, expected: object) -> None:
    if found != expected:
        raise WrongAnswer(f"{who} gave {found!r}, not {expected!r}")


def timed(work: Callable[[], T], *, repeats: int = 7, seconds: float = 3) -> tuple[float, T]:
    """The best wall-clock time of several runs, and the result. Repeats end after ``seconds`` in all."""
    times: list[float] = []
    while not times or (len(times) < repeats and sum(times) < seconds):
        gc.collect()
        started = perf_counter()
        result = work()
        times.append(perf_counter() - started)
    return min(times), result


@dataclass
class Bench:
    """``peers`` maps a peer's name to the path of its program. ``only`` picks work by part of its name."""

    peers: Mapping[str, str] = field(default_factory=dict)
    only: str = ""

    def wants(self, work: str) -> bool:
        return self.only.lower() in work.lower()

    def versus(self, work: str, ours: float, peer: str, theirs: float, target: float | None = None) -> None:
        """Print how many times faster we are, beside the least that we aim for."""
        aim = "" if target is None else f"at least {target:g}" + " (missed)" * (theirs / ours < target)
        self.row(work, f"{ours:.3g} s", f"{peer} {theirs:.3g} s", f"{theirs / ours:,.1f}", aim)

    def at_most(
        self, work: str, ours: float, base: str, theirs: float, target: float, unit: str = "s"
    ) -> None:
        """Print our cost as a multiple of a baseline's, beside the most that we allow."""
        aim = f"at most {target:g}" + " (missed)" * (ours / theirs > target)
        self.row(work, f"{ours:.3g} {unit}", f"{base} {theirs:.3g} {unit}", f"{ours / theirs:.2f}", aim)

    def skipped(self, work: str, why: str) -> None:
        self.row(work, "", f"skipped: {why}", "", "")

    def row(self, *cells: str) -> None:
        print(f"| {' | '.join(cells)} |", flush=True)
