"""Assemblies as integers.

Side s of piece p is *slot* 4p + s. A piece as laid is the slot that faces north, so that turning it or
finding its other sides is arithmetic on the last two bits.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from dovetile.jigsaw.answers import Assembly, Kind
from dovetile.jigsaw.pieces import OrientedPiece, Sided
from dovetile.search.budget import Budget, paced

Size = tuple[int, int]  # width, height
Look = tuple[int, ...]  # a number for each of the four sides; alike sides have the same

GAP = -1
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def side_of(slot: int, direction: int) -> int:
    """The slot that lies so many sides clockwise from this one."""
    return slot & ~3 | (slot + direction) & 3


def look_of(looks: Sequence[int], slot: int) -> Look:
    first = slot & ~3
    return (*looks[slot : first + 4], *looks[first:slot])


def pattern_of(look: Sequence[int], label: int | None) -> int:
    """A bit for each side that has this label."""
    north, east, south, west = look
    return (north == label) + 2 * (east == label) + 4 * (south == label) + 8 * (west == label)


def turned_look(look: Look, turns: int) -> Look:
    return look[-turns:] + look[:-turns]


class Layout(NamedTuple):
    """A slot or ``GAP`` for each cell, row by row."""

    width: int
    slots: Sequence[int]

    @property
    def size(self) -> Size:
        return self.width, len(self.slots) // self.width

    def turned(self, turns: int, budget: Budget) -> Layout:
        """The whole, turned clockwise."""
        if not turns:
            return self
        width, height = self.size
        slots = self.slots if turns == 1 else self.slots[::-1]
        if turns != 2:
            slots = [slot for x in paced(range(width), budget, 64) for slot in slots[x::width][::-1]]
        slots = [slot if slot == GAP else side_of(slot, -turns) for slot in paced(slots, budget)]
        return Layout(width if turns == 2 else height, slots)

    def rows(self, pieces: Sequence[Sided], budget: Budget) -> list[list[OrientedPiece | None]]:
        laid = [
            None if s == GAP else OrientedPiece(pieces[s >> 2], -s & 3) for s in paced(self.slots, budget)
        ]
        return [laid[start : start + self.width] for start in range(0, len(laid), self.width)]

    def assembly(self, pieces: Sequence[Sided], kind: Kind | None, budget: Budget) -> Assembly:
        """The rows of a layout that has no gaps."""
        return Assembly(cast("list[list[OrientedPiece]]", self.rows(pieces, budget)), kind)


def same_assembly(
    one: Layout,
    other: Layout,
    alike: Callable[[int, int], bool],
    budget: Budget,
    among: Sequence[int] = range(4),
) -> bool:
    """Whether one of these turns of the whole makes the pieces ``alike`` in every cell."""
    turned = (other.turned(turns, budget) for turns in among)
    return any(
        each.size == one.size and all(map(alike, paced(one.slots, budget), each.slots)) for each in turned
    )


def upright(
    layout: Layout, turns: Sequence[int], budget: Budget, twins: Sequence[int] | None = None
) -> Layout:
    """The layout turned by whichever of ``turns`` leaves the most pieces the way up that they came.

    ``twins`` is the look of each slot, where some pieces are alike or symmetric and so may take another's
    place.
    """
    if twins is None:
        tally = Counter(slot & 3 for slot in paced(layout.slots, budget) if slot != GAP)
        return layout.turned(max(turns, key=tally.__getitem__), budget)
    laid = [slot for slot in paced(layout.slots, budget) if slot != GAP]
    given = Counter(look_of(twins, slot & ~3) for slot in paced(laid, budget))
    shown = list(Counter(look_of(twins, slot) for slot in paced(laid, budget)).items())

    def unturned(turn: int) -> int:
        return sum(min(times, given[turned_look(look, turn)]) for look, times in paced(shown, budget))

    return _dealt(layout.turned(max(turns, key=unturned), budget), twins, budget)


def _dealt(layout: Layout, looks: Sequence[int], budget: Budget) -> Layout:
    """The same picture, with alike pieces dealt out in the order given, and unturned wherever they can be."""
    cells = [cell for cell in paced(range(len(layout.slots)), budget) if layout.slots[cell] != GAP]
    used = {layout.slots[cell] & ~3 for cell in paced(cells, budget)}
    piles: dict[Look, list[int]] = {}
    for first in paced(range(len(looks) - 4, -1, -4), budget):
        if first in used:
            piles.setdefault(look_of(looks, first), []).append(first)
    slots = list(layout.slots)
    for turn in range(4):
        waiting = []
        for cell in paced(cells, budget):
            if pile := piles.get(look_of(looks, side_of(layout.slots[cell], turn))):
                slots[cell] = side_of(pile.pop(), -turn)
            else:
                waiting.append(cell)
        cells = waiting
    return Layout(layout.width, slots)
