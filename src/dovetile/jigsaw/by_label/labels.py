"""What labels mean: which fit together, and which lines the border."""

from __future__ import annotations

from array import array
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, cast

from dovetile.errors import InputError, quoted, unknown
from dovetile.jigsaw.pieces import FLAT, Sided, side_name
from dovetile.search.budget import Budget, paced

Pairs = tuple[tuple[Hashable, Hashable], ...]
Fit = Literal["equal", "opposite"] | Pairs


def checked_fit(fit: str | Iterable[Sequence[Hashable]]) -> Fit:
    if isinstance(fit, str):
        if fit not in ("equal", "opposite"):
            raise unknown("fit", fit, ("equal", "opposite"))
        return "equal" if fit == "equal" else "opposite"
    try:
        pairs = tuple((one, other) for one, other in (fit.items() if isinstance(fit, Mapping) else fit))
        hash(pairs)
    except (TypeError, ValueError):
        raise InputError(f"fit must be 'equal', 'opposite' or pairs of labels, not {quoted(fit)}") from None
    return pairs


def numbered(pieces: Sequence[Sided], budget: Budget) -> tuple[array[int], dict[Hashable, int]]:
    """A number for each slot's label, and the number of each label. ``FLAT`` and 0 share the number 0."""
    numbers: dict[Hashable, int] = {0: 0}
    labels = array("i")
    try:
        for piece in paced(pieces, budget):
            for side in piece.sides:
                labels.append(0 if side is FLAT else numbers.setdefault(side, len(numbers)))
    except TypeError:
        raise InputError(f"{side_name(pieces, len(labels))} is not a label: it is not hashable") from None
    return labels, numbers


def opposite(label: Any) -> Hashable:
    if isinstance(label, str):
        return label.swapcase()
    if isinstance(label, int | float):
        return -label
    raise InputError(f"the label {quoted(label)} has no opposite; use numbers or letters")


def mates_of(
    labels: Sequence[int], numbers: dict[Hashable, int], fit: Fit, flat: bool, budget: Budget
) -> list[tuple[int, ...]]:
    """For each label, those that some other side offers it."""
    uses = bytearray(len(numbers))
    for label in paced(labels, budget):
        if uses[label] < 2:
            uses[label] += 1
    if flat:
        uses[0] = 0
    mates: list[tuple[int, ...]] = [()] * len(numbers)
    several: dict[int, set[int]] = {}
    pairs: Iterable[tuple[Hashable, Hashable]]
    if isinstance(fit, str):
        pairs = (
            (label, label if fit == "equal" else opposite(label)) for label in paced(list(numbers), budget)
        )
    else:
        pairs = paced(fit, budget)
    for pair in pairs:
        one, other = (0 if label is FLAT else numbers.get(label, -1) for label in pair)
        if min(one, other) >= 0 and min(uses[one], uses[other]) > (one == other):
            for label, mate in ((one, other), (other, one)):
                if not mates[label]:
                    mates[label] = (mate,)
                elif mates[label][0] != mate:
                    several.setdefault(label, set(mates[label])).add(mate)
    for label, found in several.items():
        mates[label] = tuple(sorted(found))
    return mates


class Tabs:
    """Which of two labels that fit is drawn as the tab: the positive, the capital, or the first of a pair."""

    def __init__(self, fit: Fit, flat: bool) -> None:
        self._fit = fit
        self._flat = flat

    def __call__(self, label: Any) -> str:
        if label is FLAT or label == 0:
            return "flat" if self._flat else ""
        if self._fit == "equal":
            return ""
        if self._fit == "opposite":
            return "tab" if (label < label.swapcase() if isinstance(label, str) else label > 0) else "blank"
        return "tab" if self._tabs.get(label) == label else "blank"

    def tab_of(self, label: Any) -> Hashable:
        """A tab that fits this blank, or else the label itself."""
        if self(label) != "blank":
            return cast(Hashable, label)
        return opposite(label) if self._fit == "opposite" else self._tabs.get(label, label)

    @cached_property
    def _tabs(self) -> dict[Hashable, Hashable]:
        pairs = () if isinstance(self._fit, str) else self._fit
        return {blank: tab for tab, blank in pairs} | {tab: tab for tab, _ in pairs}
