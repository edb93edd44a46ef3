"""The backtracking search over opaque sides.

One corner piece is fixed at the top left, and the puzzle grows from it in L-shaped shells, so that a wrong
piece meets its neighbours, and fails, soon. When the square reaches the short side's length, the next piece
of the top row tells whether the puzzle lies wide or tall: it is a corner only if tall.

    0 1 4  9 12
    2 3 5 10 13
    6 7 8 11 14
"""

from __future__ import annotations

from array import array
from math import isqrt

from dovetile.jigsaw.by_match.index import NO_GROUP
from dovetile.jigsaw.by_match.matcher import BORDER, EITHER, INNER, Matcher
from dovetile.jigsaw.layouts import GAP, Layout, Size, side_of
from dovetile.jigsaw.orders import shells
from dovetile.search.budget import paced


class Backtracking:
    """A plain loop, not a generator: what ``match`` raises, even StopIteration, must pass unchanged."""

    def __init__(self, matcher: Matcher, size: Size) -> None:
        self.finished = False
        self._matcher = matcher
        self._long, self._short = size
        self._fork = (self._short - 1) ** 2 if self._long > self._short > 1 else -1
        self._path = array("i")  # the slot laid at each step
        self._untried: list[tuple[int, int]] = [(0, self._corner())]  # step and slot, the next one last
        self._deepest = array("i")
        self._agreed = 0  # the steps in which the deepest path and this one are known to agree

    def _corner(self) -> int:
        """The piece for the top left: one that came that way up, if any did."""
        patterns = self._matcher.index.patterns
        wanted = 0b1001 | (0b0100 if self._short == 1 else 0) | (0b0010 if self._long == 1 else 0)
        turned = [(wanted << north | wanted >> 4 - north) & 15 for north in range(4)]
        return next(4 * patterns.index(each) + north for north, each in enumerate(turned) if each in patterns)

    def next(self, until: float) -> Layout | None:
        """The next assembly; or None, once the search is finished or the table's work reaches ``until``."""
        matcher, path, untried = self._matcher, self._path, self._untried
        budget, cells = matcher.index.budget, self._long * self._short
        while untried and matcher.work < until:
            budget.check()
            budget.nodes += 1
            step, slot = untried.pop()
            if step < len(path):
                self._back_to(step)
            matcher.move(slot)
            path.append(slot)
            if step + 1 == cells:
                return shell_layout(self._size(path), path)
            budget.fraction = len(path) / cells
            for slot in reversed(matcher.fitting(self._demands(step + 1))):
                untried.append((step + 1, slot))
        self.finished = not untried
        return None

    def _back_to(self, step: int) -> None:
        if len(self._path) > len(self._deepest):
            self._deepest[self._agreed :] = self._path[self._agreed :]
            self._agreed = len(self._path)
        self._agreed = min(self._agreed, step)
        while len(self._path) > step:
            self._matcher.move(self._path.pop())

    def clear(self) -> None:
        """Lift every piece."""
        for step in paced(range(0, len(self._path), 1024)[::-1], self._matcher.index.budget, 16):
            self._back_to(step)

    def deepest(self) -> tuple[Size, array[int]]:
        """The board's size and the longest path so far."""
        path = max(self._path, self._deepest, key=len)
        return self._size(path), path

    def _size(self, path: array[int]) -> Size:
        if (
            0 <= self._fork < len(path)
            and self._matcher.index.groups[side_of(path[self._fork], 1)] == NO_GROUP
        ):
            return self._short, self._long
        return self._long, self._short

    def _demands(self, step: int) -> tuple[int, int, int, int]:
        path, short = self._path, self._short
        width, height = self._size(path)
        shell = isqrt(step)
        if shell < short:
            along = step - shell * shell
            x, y = (shell, along) if along < shell else (along - shell, shell)
        else:
            x, y = divmod(step, short) if width > short else divmod(step, short)[::-1]
        return (
            side_of(path[_step_at(x, y - 1, short)], 2) if y else BORDER,
            EITHER if step == self._fork else BORDER if x == width - 1 else INNER,
            BORDER if y == height - 1 else INNER,
            side_of(path[_step_at(x - 1, y, short)], 1) if x else BORDER,
        )


def _step_at(x: int, y: int, short: int) -> int:
    if x > y:
        return x * min(x, short) + y
    return y * y + y + x if y < short else y * short + x


def shell_layout(size: Size, path: array[int]) -> Layout:
    """The slots of a path, whole or not, each in its cell."""
    width, height = size
    slots = array("i", [GAP]) * (width * height)
    start = 0
    for cells in shells(size):
        if start >= len(path):
            break
        laid = path[start : start + len(cells)]
        slots[cells.start : cells.start + cells.step * len(laid) : cells.step] = laid
        start += len(cells)
    return Layout(width, slots)
