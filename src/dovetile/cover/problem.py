"""Exact cover with any hashable items."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import closing

from dovetile.cover.counting import Count, checked_memory
from dovetile.cover.first import first
from dovetile.cover.matrix import Matrix, Option
from dovetile.cover.solving import Solutions, all_solutions
from dovetile.errors import InputError, whole_number
from dovetile.search.budget import Budget, OnProgress
from dovetile.search.runner import run_job
from dovetile.search.seeds import Seed
from dovetile.words import quoted


class OptionError(InputError):
    """A fault in the option of this ``number``, so that a file reader can name its line."""

    def __init__(self, number: int, fault: str) -> None:
        super().__init__(f"option {number} {fault}")
        self.number = number
        self.fault = fault

    def __reduce__(self) -> tuple[type, tuple[int, str]]:
        return type(self), (self.number, self.fault)


class Problem:
    """Choose options so that each primary item is used exactly once, and each secondary item at most once.

    An option lists its items, or maps them to colours (None for no colour). Options that give a secondary
    item the same colour may share it. ``counts`` gives a primary item another number of uses, or a range
    ``(least, most)``. Without ``primary``, every item that is not secondary is primary. As in Knuth's
    programs, an option with no primary item is never chosen.

    A solution is a rising list of options, numbered from 0. A time-out raises ``Stopped``.

    >>> Problem(["ab", "c", "bc", "a"]).count()
    2
    """

    def __init__(
        self,
        options: Iterable[Iterable[Hashable] | Mapping[Hashable, Hashable]],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        counts: Mapping[Hashable, int | tuple[int, int]] | None = None,
    ) -> None:
        if isinstance(options, Mapping):
            raise InputError(
                "options is a list, and solutions give places in it; for a mapping of named options, "
                "pass list(options.values()) and look the names up in list(options)"
            )
        try:
            rows = [_row(option) for option in options]
            spare, counts = list(secondary), dict(counts or {})
            if primary is None:
                named, optional = [*(item for row in rows for item in row), *counts], set(spare)
                primary = [item for item in dict.fromkeys(named) if item not in optional]
            needed = list(primary)
            self._numbers = _numbered([*needed, *spare])
            self._primary = len(needed)
            self._colours: dict[Hashable, int] = {None: 0}
            coded = [self._coded(number, row) for number, row in enumerate(rows)]
        except TypeError as error:
            raise InputError(f"options are lists of hashable items: {error}") from None
        ranges = [(1, 1)] * len(needed) + [(0, 1)] * len(spare)
        for item, count in counts.items():
            if self._numbers.get(item, len(needed)) >= len(needed):
                raise InputError(f"only a primary item takes a count, and {quoted(item)} is not one")
            ranges[self._numbers[item]] = _range(count, f"the count of {quoted(item)}")
        colours = [colours for _, colours in coded] if len(self._colours) > 1 else None
        self._matrix = Matrix(ranges, [items for items, _ in coded], colours, [[*range(len(needed))]])

    def _coded(self, number: int, row: list[Hashable] | Mapping[Hashable, Hashable]) -> tuple[Option, Option]:
        try:
            items = tuple(map(self._numbers.__getitem__, row))
        except KeyError as error:
            raise OptionError(number, f"has the unknown item {quoted(error.args[0])}") from None
        if len(set(items)) < len(items):
            repeated = next(item for place, item in enumerate(row) if items[place] in items[:place])
            raise OptionError(number, f"has the item {quoted(repeated)} twice")
        colours = (0,) * len(items)
        if not isinstance(row, list):
            for item, colour in row.items():
                if colour is not None and self._numbers[item] < self._primary:
                    raise OptionError(number, f"gives a colour to the primary item {quoted(item)}")
            colours = tuple(self._colours.setdefault(colour, len(self._colours)) for colour in row.values())
        return (items, colours) if items and min(items) < self._primary else ((), ())

    def solve(
        self,
        *,
        seed: Seed = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: OnProgress | None = None,
    ) -> list[int] | None:
        """One solution, or None if there is none."""
        return self._solve(Budget(timeout, threads, progress), seed)

    def solutions(
        self, *, timeout: float | None = None, threads: int | None = None, progress: OnProgress | None = None
    ) -> Iterator[list[int]]:
        """Every solution, as it is found."""
        return self._solutions(Budget(timeout, threads, progress))

    def count(
        self,
        *,
        timeout: float | None = None,
        threads: int | None = None,
        progress: OnProgress | None = None,
        memory: int | None = None,
    ) -> int:
        """How many solutions there are. ``memory`` bounds the bytes spent on remembering partial counts."""
        budget = Budget(timeout, threads, progress)
        return run_job(self._count_job(budget, memory), budget)["total"]

    def _solve(self, budget: Budget, seed: Seed = None) -> list[int] | None:
        given = self._matrix  # without its order of items, which is only how they happen to be listed
        found = first(Matrix(given.ranges, given.options, given.colours), budget, seed)
        return None if found is None else sorted(found)

    def _solutions(self, budget: Budget) -> Solutions:
        with closing(all_solutions(self._matrix, budget)) as solutions:
            yield from map(sorted, solutions)

    def _count_job(self, budget: Budget, memory: int | None = None) -> Count:
        return Count.of(self._matrix, budget, checked_memory(memory))

    def __repr__(self) -> str:
        return f"<Problem: {len(self._numbers)} items, {len(self._matrix.options)} options>"


def _row(option: Iterable[Hashable]) -> list[Hashable] | Mapping[Hashable, Hashable]:
    if isinstance(option, list):  # the commonest, and far quicker to tell than a mapping
        return option
    return option if isinstance(option, Mapping) else list(option)


def _numbered(items: list[Hashable]) -> dict[Hashable, int]:
    numbers: dict[Hashable, int] = {}
    for item in items:
        if item in numbers:
            raise InputError(f"the item {quoted(item)} is named twice")
        numbers[item] = len(numbers)
    return numbers


def _range(count: object, what: str) -> tuple[int, int]:
    ends = count if isinstance(count, list | tuple) and len(count) == 2 else (count, count)
    least, most = (whole_number(end, what) for end in ends)
    if least > most:
        raise InputError(f"{what} runs backwards, from {least} to {most}")
    return least, most
