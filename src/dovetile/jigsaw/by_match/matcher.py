"""Finds the loose pieces that fit a place. Only this file calls the user's ``match``.

No pair of sides is asked about twice, and yet the quadratic number of refusals is not stored. A *pool* is the
slots that suit one kind of place. A *poll* asks one side about every loose slot of a pool, and only its
matches are stored, beside a note of the pool and the time. The times at which each piece was laid and lifted
are noted too. So for any pair it can be worked out later whether some poll took it in; if so, and no match is
stored, then it was refused.
"""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from numbers import Integral, Number
from typing import Any

from dovetile import tuning
from dovetile.errors import InputError, quoted
from dovetile.jigsaw.by_match.index import NO_GROUP, SideIndex
from dovetile.jigsaw.layouts import side_of
from dovetile.jigsaw.pieces import side_name
from dovetile.search.budget import paced

Match = Callable[[Any, Any], object]

# What a place demands of each side, where no neighbour's slot does.
BORDER, INNER, EITHER = NO_GROUP, -2, -3


class Matcher:
    def __init__(self, index: SideIndex, match: Match) -> None:
        self.index = index
        self.laid = bytearray(len(index.pieces))
        self.work = 0  # slots looked at
        self._match = match
        self._answers: dict[int, bool] = {}
        self._pools: dict[tuple[int, ...], dict[int, None]] = {}
        self._polls: dict[int, list[tuple[int, Collection[int]]]] = {}
        self._time = 0  # the number of polls so far
        self._moves: dict[int, list[int]] = {}  # for each piece, when it was laid, lifted, laid, ...
        self._polling = max(index.sizes) > tuning.SMALL_GROUP

    def move(self, slot: int) -> None:
        """Lay a loose piece, or lift a laid one."""
        self.laid[slot >> 2] ^= 1
        if self._polling:
            times = self._moves.setdefault(slot >> 2, [])
            if times and times[-1] == self._time:
                times.pop()
            else:
                times.append(self._time)

    def fitting(self, demands: Sequence[int]) -> list[int]:
        """The loose pieces that fit a place, as laid, leaving out any that looks just like an earlier one.

        ``demands`` has a neighbour's slot, ``BORDER``, ``INNER`` or ``EITHER`` for each direction.
        """
        index, laid = self.index, self.laid
        groups, flip = index.groups, index.flip
        wants = [demand if demand < 0 else groups[demand] ^ flip for demand in demands]
        lead, *rest = [direction for direction in (3, 0, 1, 2) if demands[direction] >= 0]
        wants = wants[lead:] + wants[:lead]
        if index.sizes[wants[0]] <= tuning.SMALL_GROUP:
            pool = [
                slot for slot in index.members(wants[0]) if not laid[slot >> 2] and self._suits(slot, wants)
            ]
            found = [slot for slot in pool if self.ask(demands[lead], slot)]
            self.work += 1
        else:
            found = self._poll(demands[lead], self._pool(tuple(wants)))
        found = [side_of(slot, -lead) for slot in found]
        for direction in rest:
            found = [slot for slot in found if self.ask(demands[direction], side_of(slot, direction))]
        return found if len(found) < 2 else self._unlike(found)

    def _suits(self, slot: int, wants: Sequence[int]) -> bool:
        groups, first = self.index.groups, slot & ~3
        for offset in (1, 2, 3):
            want, group = wants[offset], groups[first | (slot + offset) & 3]
            if want != group and want != EITHER and (want != INNER or group == NO_GROUP):
                return False
        return True

    def _pool(self, wants: tuple[int, ...]) -> dict[int, None]:
        if wants not in self._pools:
            slots = self.index.members(wants[0])
            self.work += len(slots)
            self._pools[wants] = {s: None for s in paced(slots, self.index.budget) if self._suits(s, wants)}
        return self._pools[wants]

    def _unlike(self, slots: list[int]) -> list[int]:
        index = self.index
        by_look = {index.look(slot): slot for slot in paced(slots[::-1], index.budget)}
        kept: list[int] = []
        for slot in sorted(by_look.values()):
            index.budget.check()
            self.work += len(kept)
            if not any(index.laid_alike(slot, other) for other in kept):
                kept.append(slot)
        return kept

    def ask(self, slot: int, other: int) -> bool:
        """Whether two slots match. The answer is stored."""
        index = self.index
        look, second = index.looks[slot], index.looks[other]
        pair = look << 32 | second if look < second else second << 32 | look
        answer = self._answers.get(pair)
        if answer is None:
            refused = self._polls and self._polled(look, second)
            answer = self._answers[pair] = not refused and self._call(slot, other)
        return answer

    def _call(self, slot: int, other: int) -> bool:
        self.index.budget.check()
        answer = self._match(self.index.sides[slot], self.index.sides[other])
        if answer is True or answer is False:
            return answer
        if isinstance(answer, Number) and not (isinstance(answer, Integral) and int(answer) in (0, 1)):
            pair = f"{side_name(self.index.pieces, slot)} and {side_name(self.index.pieces, other)}"
            raise InputError(
                f"match must say yes or no, but gave {quoted(answer)} for {pair}; hold a score to a limit"
            )
        return bool(answer)

    def _poll(self, slot: int, pool: Collection[int], *, whole: bool = False) -> list[int]:
        """The loose slots of the pool that match, or all of them that do."""
        looks, laid, polls = self.index.looks, self.laid, self._polls
        look = looks[slot]
        loose = [other for other in pool if not laid[other >> 2]] if not whole else list(pool)
        self.work += len(loose) + 1
        if not whole and len(polls.get(look, ())) >= tuning.POLLS:
            return [other for other in loose if self.ask(slot, other)]
        answers: dict[int, bool] = {}
        for other in loose:
            second = looks[other]
            if second not in answers and other != slot:
                pair = look << 32 | second if look < second else second << 32 | look
                answer = self._answers.get(pair)
                if answer is None:
                    refused = (look in polls or second in polls) and self._polled(look, second)
                    answer = not refused and self._call(slot, other)
                if answer:
                    self._answers[pair] = True
                answers[second] = answer
        polls.setdefault(look, []).append((-1 if whole else self._time, pool))
        self._time += 1
        return [other for other in loose if other != slot and answers[looks[other]]]

    def _polled(self, look: int, second: int) -> bool:
        """Whether one of these two sides has polled a pool at a time when the other was loose in it."""
        for asker, asked in ((look, second), (second, look)):
            for time, pool in self._polls.get(asker, ()):
                for slot in self.index.twins.get(asked) or (asked,):
                    if slot in pool and bisect_right(self._moves.get(slot >> 2, ()), time) % 2 == 0:
                        return True
        return False

    def mates(self, slot: int) -> list[int]:
        """Every other slot that matches this one, laid or loose."""
        group = self.index.groups[slot] ^ self.index.flip
        if self.index.sizes[group] <= tuning.SMALL_GROUP:
            return [other for other in self.index.members(group) if other != slot and self.ask(slot, other)]
        return self._poll(slot, self._pool((group, EITHER, EITHER, EITHER)), whole=True)

    def check_index(self, slot: int, others: Iterable[int]) -> None:
        """Ask about the sides that ``key`` or ``kind`` keeps from this one, and refuse if one fits."""
        index = self.index
        look, group = index.looks[slot], index.groups[slot] ^ index.flip
        for second in dict.fromkeys(index.looks[other] for other in paced(others, index.budget)):
            ruled_out = second not in (NO_GROUP, look) and index.groups[second] != group
            if ruled_out and self.ask(look, second):
                culprit = "kind" if index.groups[second] >> 1 == group >> 1 else "key"
                pair = f"{side_name(index.pieces, look)} and {side_name(index.pieces, second)}"
                raise InputError(f"match says that {pair} fit, but {culprit} keeps them apart")
