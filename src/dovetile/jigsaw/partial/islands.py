"""Putting together whatever goes together, as a person would, with no size in mind and no backtracking."""

from array import array
from collections import deque
from collections.abc import Sequence
from itertools import product

from dovetile import tuning
from dovetile.jigsaw.by_match.index import NO_GROUP
from dovetile.jigsaw.by_match.matcher import BORDER, EITHER, INNER, Matcher
from dovetile.jigsaw.layouts import GAP, STEPS, Layout, side_of
from dovetile.search.budget import Budget, paced

Place = tuple[int, int]


class Island:
    """Pieces joined to a first one. A doubtful place is filled only when no sure one is left."""

    def __init__(self, matcher: Matcher, slot: int) -> None:
        self.laid: dict[Place, int] = {}
        self.guessed = False
        self._matcher = matcher
        self._reach = [0, 0, 0, 0]  # how far the pieces go in each direction
        self._closed = [False] * 4  # whether they end there in a flat side
        self._lay((0, 0), slot)

    @property
    def closed(self) -> bool:
        """Whether it has flat sides in all four directions."""
        return all(self._closed)

    def grow(self, until: float) -> None:
        """Lay all that fits, or stop when the table's work reaches ``until``."""
        sure, weak, doubtful = deque[Place](), deque(self._open((0, 0))), deque[Place]()
        matcher = self._matcher
        while (queue := sure or weak or doubtful) and matcher.work < until:
            matcher.index.budget.check()
            place = queue.popleft()
            if place in self.laid or not (found := self._fitting(place)):
                continue
            if len(found) > 1 and queue is not doubtful:
                doubtful.append(place)
                continue
            if len(found) > 1:
                self.guessed = True
                found = [self._best(place, found[: tuning.DOUBTFUL_PIECES])]
            self._lay(place, found[0])
            for x, y in self._open(place):
                neighbours = sum((x + dx, y + dy) in self.laid for dx, dy in STEPS)
                (sure if neighbours > 1 else weak).append((x, y))

    def _open(self, place: Place) -> list[Place]:
        groups, slot = self._matcher.index.groups, self.laid[place]
        around = [(place[0] + dx, place[1] + dy) for dx, dy in STEPS]
        return [
            p
            for side, p in enumerate(around)
            if p not in self.laid and groups[side_of(slot, side)] != NO_GROUP
        ]

    def _fitting(self, place: Place) -> list[int]:
        x, y = place
        demands = []
        for side, (dx, dy) in enumerate(STEPS):
            beyond = x * dx + y * dy - self._reach[side]
            if self._closed[side] and beyond > 0:
                return []
            if (neighbour := self.laid.get((x + dx, y + dy))) is not None:
                demands.append(side_of(neighbour, side + 2))
            else:
                demands.append(
                    EITHER if beyond > 0 else BORDER if beyond == 0 and self._closed[side] else INNER
                )
        return self._matcher.fitting(demands)

    def _lay(self, place: Place, slot: int) -> None:
        self.laid[place] = slot
        self._matcher.move(slot)
        for side, (dx, dy) in enumerate(STEPS):
            self._reach[side] = max(self._reach[side], place[0] * dx + place[1] * dy)
            self._closed[side] |= self._matcher.index.groups[side_of(slot, side)] == NO_GROUP

    def _best(self, place: Place, slots: list[int]) -> int:
        """The piece with which the most 2x2 blocks, each holding a laid neighbour, can be completed."""
        x, y = place
        support = dict.fromkeys(slots, 0)
        for dx, dy in product((-1, 1), repeat=2):
            block = ((x + dx, y), (x + dx, y + dy), (x, y + dy))
            if block[0] in self.laid or block[2] in self.laid:
                for slot in slots:
                    support[slot] += self._completes(place, slot, [p for p in block if p not in self.laid])
        return max(slots, key=support.__getitem__)

    def _completes(self, place: Place, slot: int, empty: list[Place]) -> bool:
        if not empty:
            return True
        reach, closed = self._reach[:], self._closed[:]
        self._lay(place, slot)
        try:
            for other in self._fitting(empty[0])[: tuning.DOUBTFUL_PIECES]:
                if self._completes(empty[0], other, empty[1:]):
                    return True
            return False
        finally:
            self._matcher.move(self.laid.pop(place))
            self._reach, self._closed = reach, closed

    def layout(self, framed: bool) -> Layout:
        """The island on the least board that holds it. In a frame, an open side needs a cell beyond."""
        top, right, bottom, left = (
            reach + (framed and not closed) for reach, closed in zip(self._reach, self._closed, strict=True)
        )
        width = left + 1 + right
        slots = array("i", [GAP]) * (width * (top + 1 + bottom))
        for (x, y), slot in self.laid.items():
            slots[(y + top) * width + x + left] = slot
        return Layout(width, slots)

    def band(self) -> Layout | None:
        """Its layout with flats to left and right and gaps below, if it is a full rectangle that has one."""
        top, right, bottom, left = self._reach
        if len(self.laid) == (left + 1 + right) * (top + 1 + bottom):
            for side in range(4):
                if not self._closed[side] and self._closed[side - 1] and self._closed[side - 3]:
                    return self.layout(True).turned((2 - side) % 4, self._matcher.index.budget)
        return None


def bridged(islands: Sequence[Island], budget: Budget) -> Layout | None:
    """Two ends of one puzzle and any bands between them, with a row of gaps wherever two of these meet."""
    bands = [band for island in paced(islands, budget) if (band := island.band())]
    bands = [band for band in bands if band.width == bands[0].width]
    ends = [band for band in bands if band.slots[0] != GAP]
    if len(ends) != 2:
        return None
    slots = list(ends[0].slots)
    for band in (*(band for band in bands if band.slots[0] == GAP), ends[1].turned(2, budget)):
        slots += band.slots[band.width :]
    return Layout(ends[0].width, slots)


def grow_islands(matcher: Matcher, islands: list[Island], until: float) -> None:
    """Add islands to the list until every piece is in one. Corners start them, then other border pieces."""
    index = matcher.index
    for least, most in ((2, 4), (1, 1), (0, 0)):
        for piece in paced(range(len(index.pieces)), index.budget):
            if (
                not matcher.laid[piece]
                and least <= index.patterns[piece].bit_count() <= most
                and matcher.work < until
            ):
                islands.append(Island(matcher, 4 * piece))
                islands[-1].grow(until)
