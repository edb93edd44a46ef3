"""Cutting a box into smaller boxes of given sizes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import permutations
from random import Random

from dovetile.packing.areas import reachable
from dovetile.packing.floors.site import Size


def resized(size: Size, axis: int, length: int) -> Size:
    return (*size[:axis], length, *size[axis + 1 :])


class Guillotine:
    """A box cut into slabs, each slab into rows, and each row into blocks.

    ``cuts`` gives, for each size that is to be cut further, the axis and the thicknesses that can be filled.
    """

    def __init__(self, cuts: dict[Size, tuple[int, Sums]]) -> None:
        self._cuts = cuts

    @classmethod
    def of(cls, whole: Size, blocks: Collection[Size]) -> Guillotine | None:
        for axes in permutations(range(3)):
            filled, cuts = list(blocks), dict[Size, tuple[int, Sums]]()
            for axis in axes:
                parts = defaultdict(list)
                for size in filled:
                    parts[resized(size, axis, whole[axis])].append(size[axis])
                level = {size: Sums(whole[axis], lengths) for size, lengths in parts.items()}
                filled = [size for size, sums in level.items() if sums.possible]
                cuts |= {size: (axis, level[size]) for size in filled if whole[axis] not in parts[size]}
            if filled:
                return cls(cuts)
        return None

    def boxes(self, size: Size, corner: Size, random: Random | None) -> Iterator[tuple[Size, Size]]:
        """Each block's size and corner."""
        if size not in self._cuts:
            yield size, corner
            return
        axis, sums = self._cuts[size]
        for length in sums.parts(random):
            yield from self.boxes(resized(size, axis, length), corner, random)
            corner = resized(corner, axis, corner[axis] + length)


class Sums:
    """The ways to make up a total from any number of the given lengths."""

    def __init__(self, total: int, lengths: Iterable[int]) -> None:
        self._total, self._lengths = total, sorted(lengths, reverse=True)
        self._reachable = f"{reachable([(length, 0, None) for length in self._lengths], total):b}"[::-1]
        self.possible = len(self._reachable) > total

    def parts(self, random: Random | None) -> Iterator[int]:
        """One of the ways: a random one, or else the longest lengths first."""
        left = self._total
        while left:
            fitting = [n for n in self._lengths if n <= left and self._reachable[left - n] == "1"]
            length = random.choice(fitting) if random else fitting[0]
            yield length
            left -= length
