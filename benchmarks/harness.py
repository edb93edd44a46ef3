"""What every benchmark shares: timing, checking, and one table row for each comparison.

A suite is a module of ``benchmarks.suites`` with a function ``run(bench)``.
"""

from __future__ import annotations

import gc
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TypeVar

import dovetile as dt
from dovetile.packing import forms, placements
from dovetile.packing.verify import orientations

T = TypeVar("T")


class WrongAnswer(Exception):
    """A solver disagreed with the known answer, so its time means nothing."""


def check(who: str, found: object, expected: object) -> None:
    if found != expected:
        raise WrongAnswer(f"{who} gave {found!r}, not {expected!r}")


def _forget() -> None:
    """Each run starts without the orientations that the last one worked out."""
    for cached in (forms._forms, placements._shape_of, orientations._orientations):
        cached.cache_clear()
    gc.collect()


def timed(work: Callable[[], T], *, repeats: int = 7, seconds: float = 3) -> tuple[float, T]:
    """The best wall-clock time of several runs, and the result. Repeats end after ``seconds`` in all."""
    times: list[float] = []
    while not times or (len(times) < repeats and sum(times) < seconds):
        _forget()
        started = perf_counter()
        result = work()
        times.append(perf_counter() - started)
    return min(times), result


def in_turns(ways: Sequence[Callable[[], T]], expected: T, rounds: int = 11) -> list[float]:
    """The median time of each way. For close races: they take turns, so that a slow spell hits all alike."""
    times: list[list[float]] = [[] for _ in ways]
    for _ in range(rounds):
        for way, seen in zip(ways, times, strict=True):
            seconds, found = timed(way, repeats=1)
            check("Dovetile", found, expected)
            seen.append(seconds)
    return list(map(median, times))


def _ratio(ratio: float) -> str:
    return f"{ratio:,.{0 if ratio >= 100 else 1 if ratio >= 10 else 2}f}"


@dataclass
class Bench:
    """``peers`` maps a peer's name to the path of its program. ``only`` picks work by part of its name."""

    peers: Mapping[str, str] = field(default_factory=dict)
    only: str = ""
    seed: int = 0

    def wants(self, work: str) -> bool:
        return self.only.lower() in work.lower()

    def versus(self, work: str, ours: float, peer: str, theirs: float, target: float | None = None) -> None:
        """Print how many times faster we are, beside the least that we aim for."""
        aim = "" if target is None else f"at least {target:g}" + " (missed)" * (theirs / ours < target)
        self.row(work, f"{ours:.3g} s", f"{peer} {theirs:.3g} s", _ratio(theirs / ours), aim)

    def at_most(
        self, work: str, ours: float, base: str, theirs: float, target: float, unit: str = "s"
    ) -> None:
        """Print our cost as a multiple of a baseline's, beside the most that we allow."""
        aim = f"at most {target:g}" + " (missed)" * (ours / theirs > target)
        self.row(work, f"{ours:.3g} {unit}", f"{base} {theirs:.3g} {unit}", _ratio(ours / theirs), aim)

    def skipped(self, work: str, why: str) -> None:
        self.row(work, "", f"skipped: {why}", "", "")

    def row(self, *cells: str) -> None:
        print(f"| {' | '.join(cells)} |", flush=True)


def loaded(keys: dict[str, object]) -> dt.Puzzle:
    """The puzzle that a file with these keys holds."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.json")
        path.write_text(json.dumps(keys))
        return dt.load(path)
