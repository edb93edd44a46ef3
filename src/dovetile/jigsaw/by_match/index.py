"""Opaque sides, sorted into what can be known of them without calling ``match``."""

from array import array
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from dovetile import tuning
from dovetile.errors import InputError, quoted
from dovetile.jigsaw.answers import Kind, Shortage
from dovetile.jigsaw.layouts import Look, look_of, side_of
from dovetile.jigsaw.pieces import FLAT, Sided, alike, side_name
from dovetile.search.budget import Budget, paced

Key = Callable[[Any], Hashable]

NO_GROUP = -1  # a flat side's
_KINDS = {"flat": NO_GROUP, "blank": 0, "tab": 1}


class SideIndex:
    """Sorts the slots into *groups*, each of one key and one kind.

    Groups 2k and 2k + 1 are the blanks and the tabs of key k. ``flip`` is 1 if kinds are known and otherwise
    0, so that the mates of group g always lie in group ``g ^ flip``. Sides that are equal need to be asked
    about only once: they share a *look*, which is the number of the first of their slots.
    """

    def __init__(self, pieces: Sequence[Sided], kind: Kind | None, key: Key | None, budget: Budget) -> None:
        self.pieces = pieces
        self.budget = budget
        self.flip = int(kind is not None)
        self.sides = [side for piece in paced(pieces, budget) for side in piece.sides]
        self.groups = array("i")
        self.patterns = bytearray(len(pieces))  # a bit for each flat side
        self.sizes = array("i", [0]) * (2 * self._sort(kind, key))
        self._first = array("i", [-1]) * len(self.sizes)
        self._next = array("i", [-1]) * len(self.sides)
        self.looks = array("i", [-1]) * len(self.sides)
        self.twins: dict[int, list[int]] = {}  # the slots of each look that has several
        self._chain()
        self.crowded = False  # whether some side has a choice of mates
        for group in paced(range(len(self.sizes)), budget):
            if self.sizes[group] > 2 - self.flip:
                self.crowded = True
                self._merge(self.members(group))
        self.flat_counts = Counter(self.patterns)

    def _sort(self, kind: Kind | None, key: Key | None) -> int:
        """Give each slot its group, and return the number of keys."""
        numbers: dict[Hashable, int] = {}
        check, add = self.budget.check, self.groups.append
        for slot, side in enumerate(self.sides):
            check()  # the caller's functions may be slow
            group = NO_GROUP if side is FLAT else 0 if kind is None else self._kind(slot, kind(side))
            if group == NO_GROUP:
                self.patterns[slot >> 2] |= 1 << (slot & 3)
            elif key is not None:
                value = key(side)
                try:
                    group += 2 * numbers.setdefault(value, len(numbers))
                except TypeError:
                    where = side_name(self.pieces, slot)
                    raise InputError(f"key gave {quoted(value)} for {where}, which is not hashable") from None
            add(group)
        return max(len(numbers), 1)

    def _kind(self, slot: int, name: object) -> int:
        if not isinstance(name, str) or name not in _KINDS:
            where = side_name(self.pieces, slot)
            raise InputError(f"kind gave {quoted(name)} for {where}, not 'flat', 'tab' or 'blank'")
        return _KINDS[name]

    def _chain(self) -> None:
        """Link the slots of each group. Millions of short lists would cost several times the memory."""
        groups, first, sizes = self.groups, self._first, self.sizes
        for slot in paced(range(len(groups) - 1, -1, -1), self.budget):
            if (group := groups[slot]) != NO_GROUP:
                self._next[slot], first[group] = first[group], slot
                sizes[group] += 1
                self.looks[slot] = slot

    def _merge(self, slots: Iterable[int]) -> None:
        by_identity: dict[int, int] = {}
        by_hash: dict[int | None, list[int]] = {}
        for slot in slots:
            self.budget.check()
            side = self.sides[slot]
            look = by_identity.get(id(side))
            if look is None:
                seen = by_hash.setdefault(_hash(side), [])
                look = next((other for other in seen if alike(side, self.sides[other])), slot)
                by_identity[id(side)] = look
                if look == slot and len(seen) < tuning.COMPARISONS:
                    seen.append(slot)
            if look != slot:
                self.looks[slot] = look
                self.twins.setdefault(look, [look]).append(slot)

    def members(self, group: int) -> list[int]:
        slots, slot = [], self._first[group]
        while slot >= 0:
            slots.append(slot)
            slot = self._next[slot]
        return slots

    def look(self, slot: int) -> Look:
        return look_of(self.looks, slot)

    def laid_alike(self, slot: int, other: int) -> bool:
        """Whether two pieces as laid are alike on every side."""
        return all(self.alike(side_of(slot, side), side_of(other, side)) for side in (1, 2, 3, 0))

    def alike(self, slot: int, other: int) -> bool:
        if self.looks[slot] == self.looks[other]:
            return True
        return self.groups[slot] == self.groups[other] and alike(self.sides[slot], self.sides[other])

    def shortage(self) -> Shortage | None:
        """Every side that is not flat needs a mate of its own, so the groups must pair off."""
        uneven = None
        for group in paced(range(len(self.sizes)), self.budget):
            size, others = self.sizes[group], self.sizes[group ^ self.flip]
            if size and others == 1 - self.flip:
                return Shortage(self._first[group])
            if uneven is None and (size > others if self.flip else size % 2):
                uneven = group
        return None if uneven is None else Shortage(self._first[uneven], self.sizes[uneven])


def _hash(side: Any) -> int | None:
    try:
        return hash(side)
    except Exception:
        return None
