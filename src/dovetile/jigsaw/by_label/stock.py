"""A puzzle in integers, as the kernel takes it."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import accumulate, chain

from dovetile.jigsaw.answers import Shortage
from dovetile.jigsaw.layouts import Look, Size, look_of, pattern_of
from dovetile.search.budget import Budget, paced

ALL_TURNS = (0, 1, 2, 3)


@dataclass(frozen=True)
class Labelling:
    """Labels are numbered from 0. A ``flat`` frame is one whose label has no mates."""

    labels: Sequence[int]  # for each slot: what decides the fit
    looks: Sequence[int]  # for each slot: what tells pieces apart
    mates: Sequence[Sequence[int]]  # for each label, ascending
    frame: int | None  # the label that lines the border
    flat: bool
    turning: bool = True
    fixed: Mapping[tuple[int, int], int] = field(default_factory=dict)  # slots, by column and row

    def flat_counts(self, budget: Budget) -> Counter[int]:
        """How many pieces have each pattern of frame sides."""
        firsts = paced(range(0, len(self.labels), 4), budget)
        return Counter(pattern_of(self.labels[first : first + 4], self.frame) for first in firsts)


class Stock:
    """The pieces by *type*: those that one of ``turns`` makes alike. A fixed piece is a type apart."""

    def __init__(self, labelling: Labelling, budget: Budget, turns: Sequence[int] | None = None) -> None:
        self.labelling = labelling
        self.slots = array("i")  # for each type, its first copy
        self.more: dict[int, list[int]] = {}  # its other copies, turned like the first
        self.copies = array("i")
        self.turns = array("i")  # for each type, a bit for each side that may face north, without repeats
        self.sides = array("i")
        self._sort(turns or (ALL_TURNS if labelling.turning else (0,)), budget)
        self.loose = len(self.slots)
        self.fixed = {place: self._add(slot, 0) for place, slot in labelling.fixed.items()}
        self.uses = array("i", [0]) * len(labelling.mates)  # how many sides have each label
        for label in paced(labelling.labels, budget):
            self.uses[label] += 1
        self.mate_starts = array("i", accumulate(map(len, paced(labelling.mates, budget)), initial=0))
        self.mates = array("i", chain.from_iterable(paced(labelling.mates, budget)))
        self.mated = array("i", map(bool, paced(labelling.mates, budget)))
        self.mateless = sum(self.uses[n] for n in paced(range(len(self.uses)), budget) if not self.mated[n])

    def _sort(self, turns: Sequence[int], budget: Budget) -> None:
        looks = self.labelling.looks
        fixed = {slot & ~3 for slot in self.labelling.fixed.values()}
        types: dict[Look, int] = {}
        every = sum(1 << turn for turn in turns)
        for first in paced(range(0, len(looks), 4), budget):
            if first in fixed:
                continue
            twice = tuple(looks[first : first + 4]) * 2
            look, turn = min([(twice[turn : turn + 4], turn) for turn in turns])
            number = types.setdefault(look, len(types))
            if number < len(self.slots):
                self.more.setdefault(number, []).append(first + turn)
                self.copies[number] += 1
            else:
                period = 4 if look[:2] != look[2:] else 2 if look[0] != look[1] else 1
                self._add(first + turn, every & (1 << period) - 1)

    def _add(self, slot: int, turns: int) -> int:
        self.slots.append(slot)
        self.copies.append(1)
        self.turns.append(turns)
        self.sides.extend(look_of(self.labelling.labels, slot))
        return len(self.slots) - 1

    def without(self, slots: Sequence[int]) -> Stock:
        """What is left once these pieces are taken, for a search with gaps."""
        rest, taken = copy(self), {slot >> 2 for slot in slots}
        rest.slots, rest.copies, rest.more = self.slots[:], self.copies[:], {}
        for number, first in enumerate(self.slots):
            left = [slot for slot in (first, *self.more.get(number, ())) if slot >> 2 not in taken]
            rest.copies[number] = len(left)
            rest.slots[number], *rest.more[number] = left or [first]
        return rest

    def shown(self, move: int) -> Look:
        """The labels of a move: 4 * type + s, with side s to the north."""
        return look_of(self.sides, move)

    def slack(self, size: Size) -> int:
        """With a frame, how many joins inside may use its label. Without, how many sides with a mate may
        face the border. Below 0, the pieces cannot fill this size.
        """
        frame, perimeter = self.labelling.frame, 2 * sum(size)
        if frame is None:
            return perimeter - self.mateless
        spare = self.uses[frame] - perimeter
        return spare // 2 if list(self.labelling.mates[frame]) == [frame] else spare

    def shortage(self, budget: Budget) -> Shortage | None:
        """Within a frame, every other side needs a mate of its own."""
        labelling, uses, uneven = self.labelling, self.uses, None
        if labelling.frame is None:
            return None
        for label in paced(range(len(uses)), budget):
            if label == labelling.frame or not uses[label]:
                continue
            mates = labelling.mates[label]
            if not mates:
                return Shortage(labelling.labels.index(label))
            if len(mates) > 1:
                spare = uses[label] > sum(uses[mate] for mate in mates)
            else:
                spare = uses[label] % 2 == 1 if mates[0] == label else uses[label] > uses[mates[0]]
            if spare and uneven is None:
                uneven = label
        return None if uneven is None else Shortage(labelling.labels.index(uneven), uses[uneven])
