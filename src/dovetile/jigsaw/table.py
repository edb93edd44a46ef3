"""The table that pieces are laid on. It finds the pieces that fit a place, and alone calls ``match``.

No pair is asked about twice, yet the quadratic number of refusals is not stored. A *sweep* asks one side
about every loose slot of a *pool*, and is remembered as that pool and the time. With the times at which each
piece was laid and lifted, that tells later whether it covered a given pair.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from dovetile.errors import InputError
from dovetile.jigsaw.box import NO_GROUP, Box, side_name
from dovetile.jigsaw.layouts import side_of
from dovetile.search.budget import paced

Match = Callable[[Any, Any], object]

# What a place demands of each side, where no neighbour's slot does.
BORDER, INNER, EITHER = NO_GROUP, -2, -3

_FEW = 4  # so few answers are simply stored
_SWEEPS = 4  # a side that is swept more often than this has its further answers stored


class Table:
    def __init__(self, box: Box, match: Match) -> None:
        self.box = box
        self.laid = bytearray(len(box.pieces))
        self.work = 0  # slots looked at
        self._match = match
        self._answers: dict[int, bool] = {}
        self._pools: dict[tuple[int, ...], dict[int, None]] = {}
        self._sweeps: dict[int, list[tuple[int, Collection[int]]]] = {}
        self._time = 0  # the number of sweeps so far
        self._moves: dict[int, list[int]] = {}  # for each piece, when it was laid, lifted, laid, ...
        self._sweeping = max(box.sizes) > _FEW

    def move(self, slot: int) -> None:
        """Lay a loose piece, or lift a laid one."""
        self.laid[slot >> 2] ^= 1
        if self._sweeping:
            times = self._moves.setdefault(slot >> 2, [])
            if times and times[-1] == self._time:
                times.pop()
            else:
                times.append(self._time)

    def fitting(self, demands: Sequence[int]) -> list[int]:
        """The loose pieces that fit a place, as laid, leaving out any that looks just like an earlier one.

        ``demands`` has a neighbour's slot, ``BORDER``, ``INNER`` or ``EITHER`` for each direction.
        """
        box, laid = self.box, self.laid
        groups, flip = box.groups, box.flip
        wants = [demand if demand < 0 else groups[demand] ^ flip for demand in demands]
        lead, *rest = [direction for direction in (3, 0, 1, 2) if demands[direction] >= 0]
        wants = wants[lead:] + wants[:lead]
        if box.sizes[wants[0]] <= _FEW:
            pool = [
                slot for slot in box.members(wants[0]) if not laid[slot >> 2] and self._suits(slot, wants)
            ]
            found = [slot for slot in pool if self.ask(demands[lead], slot)]
            self.work += 1
        else:
            found = self._sweep(demands[lead], self._pool(tuple(wants)))
        found = [side_of(slot, -lead) for slot in found]
        for direction in rest:
            found = [slot for slot in found if self.ask(demands[direction], side_of(slot, direction))]
        return found if len(found) < 2 else self._unlike(found)

    def _suits(self, slot: int, wants: Sequence[int]) -> bool:
        groups, first = self.box.groups, slot & ~3
        for offset in (1, 2, 3):
            want, group = wants[offset], groups[first | (slot + offset) & 3]
            if want != group and want != EITHER and (want != INNER or group == NO_GROUP):
                return False
        return True

    def _pool(self, wants: tuple[int, ...]) -> dict[int, None]:
        if wants not in self._pools:
            slots = self.box.members(wants[0])
            self.work += len(slots)
            self._pools[wants] = {s: None for s in paced(slots, self.box.budget) if self._suits(s, wants)}
        return self._pools[wants]

    def _unlike(self, slots: list[int]) -> list[int]:
        box = self.box
        by_look = {box.look(slot): slot for slot in paced(slots[::-1], box.budget)}
        kept: list[int] = []
        for slot in sorted(by_look.values()):
            box.budget.check()
            self.work += len(kept)
            if not any(box.laid_alike(slot, other) for other in kept):
                kept.append(slot)
        return kept

    def ask(self, slot: int, other: int) -> bool:
        """Whether two slots match. The answer is stored."""
        box = self.box
        look, second = box.looks[slot], box.looks[other]
        pair = look << 32 | second if look < second else second << 32 | look
        answer = self._answers.get(pair)
        if answer is None:
            refused = self._sweeps and self._swept(look, second)
            answer = self._answers[pair] = not refused and self._call(slot, other)
        return answer

    def _call(self, slot: int, other: int) -> bool:
        self.box.budget.check()
        return bool(self._match(self.box.sides[slot], self.box.sides[other]))

    def _sweep(self, slot: int, pool: Collection[int], *, whole: bool = False) -> list[int]:
        """The loose slots of the pool that match, or all of them that do."""
        looks, laid, sweeps = self.box.looks, self.laid, self._sweeps
        look = looks[slot]
        loose = [other for other in pool if not laid[other >> 2]] if not whole else list(pool)
        self.work += len(loose) + 1
        if not whole and len(sweeps.get(look, ())) >= _SWEEPS:
            return [other for other in loose if self.ask(slot, other)]
        answers: dict[int, bool] = {}
        for other in loose:
            second = looks[other]
            if second not in answers and other != slot:
                pair = look << 32 | second if look < second else second << 32 | look
                answer = self._answers.get(pair)
                if answer is None:
                    refused = (look in sweeps or second in sweeps) and self._swept(look, second)
                    answer = not refused and self._call(slot, other)
                if answer:
                    self._answers[pair] = True
                answers[second] = answer
        sweeps.setdefault(look, []).append((-1 if whole else self._time, pool))
        self._time += 1
        return [other for other in loose if other != slot and answers[looks[other]]]

    def _swept(self, look: int, second: int) -> bool:
        """Whether a sweep by either look took in the other."""
        for asker, asked in ((look, second), (second, look)):
            for time, pool in self._sweeps.get(asker, ()):
                for slot in self.box.twins.get(asked) or (asked,):
                    if slot in pool and bisect_right(self._moves.get(slot >> 2, ()), time) % 2 == 0:
                        return True
        return False

    def mates(self, slot: int) -> list[int]:
        """Every other slot that matches this one, laid or loose."""
        group = self.box.groups[slot] ^ self.box.flip
        if self.box.sizes[group] <= _FEW:
            return [other for other in self.box.members(group) if other != slot and self.ask(slot, other)]
        return self._sweep(slot, self._pool((group, EITHER, EITHER, EITHER)), whole=True)

    def check_index(self, slot: int, others: Iterable[int]) -> None:
        """Ask about the sides that ``key`` or ``kind`` keeps from this one, and refuse if one fits."""
        box = self.box
        look, group = box.looks[slot], box.groups[slot] ^ box.flip
        for second in dict.fromkeys(box.looks[other] for other in paced(others, box.budget)):
            ruled_out = second not in (NO_GROUP, look) and box.groups[second] != group
            if ruled_out and self.ask(look, second):
                culprit = "kind" if box.groups[second] >> 1 == group >> 1 else "key"
                pair = f"{side_name(box.pieces, look)} and {side_name(box.pieces, second)}"
                raise InputError(f"match says that {pair} fit, but {culprit} keeps them apart")
