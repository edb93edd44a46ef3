"""Covering a floor with blocks: a box exactly, and any other outline as far as they go."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, permutations
from random import Random
from typing import Literal

from dovetile._kernel import floors as kernel
from dovetile.cover.first import Steps
from dovetile.packing.floors.blocks import Block, Quarry, resized
from dovetile.packing.floors.site import Site, Size
from dovetile.packing.floors.windows import mending

_PATIENCE = 10_000_000
_AT_ONCE = 2_000  # blocks
_FOR_A_BLOCK = 20_000  # the work of weighing one in a plan


def paving(site: Site) -> Steps[kernel.Floor | Literal[False]]:
    """A floor, or False once every block has been tried."""
    quarry, tried = Quarry(site), list[Block]()
    while block := (yield from quarry.digging()):
        tried.append(block)
        if site.is_box and not any(least for least, _ in site.ranges):
            yield _FOR_A_BLOCK * len(quarry.blocks)
            if plan := Plan.of(site.size, quarry.blocks):
                return (yield from _exactly(site, plan, quarry.blocks))
        for pushing in (False, True):
            floor = yield from _freely(site, [block, *tried[:-1]])
            if (yield from mending(site, floor, _PATIENCE, pushing=pushing)):
                return floor
    return False


def _freely(site: Site, blocks: list[Block]) -> Steps[kernel.Floor]:
    floor = site.new_floor()
    for block in blocks:
        for batch in site.batches():
            work = floor.work
            floor.pave_freely(block.laid, block.size, batch.start, batch.stop)
            yield floor.work - work
    return floor


def _exactly(site: Site, plan: Plan, blocks: Mapping[Size, Block]) -> Steps[kernel.Floor]:
    floor = site.new_floor()
    boxes = plan.boxes(site.size, (0, 0, 0), site.random if site.seeded else None)
    while batch := list(islice(boxes, _AT_ONCE)):
        corners = defaultdict(list)
        for size, corner in batch:
            corners[size].append(corner)
        for size in corners:
            floor.pave(blocks[size].laid, size, corners[size])
        yield 0  # the floor is as good as laid, so nothing else need have a turn
    return floor


class Plan:
    """A box cut into slabs, each slab into rows, and each row into blocks.

    ``cuts`` gives, for each size that is to be cut further, the axis and the thicknesses that can be filled.
    """

    def __init__(self, cuts: dict[Size, tuple[int, Sums]]) -> None:
        self._cuts = cuts

    @classmethod
    def of(cls, whole: Size, blocks: Iterable[Size]) -> Plan | None:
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
        reachable, mask = 1, (2 << total) - 1
        for length in self._lengths:
            while length <= total:
                reachable |= reachable << length & mask
                length *= 2
        self._reachable = f"{reachable:b}"[::-1]
        self.possible = len(self._reachable) > total

    def parts(self, random: Random | None) -> Iterator[int]:
        """One of the ways: a random one, or else the longest lengths first."""
        left = self._total
        while left:
            fitting = [n for n in self._lengths if n <= left and self._reachable[left - n] == "1"]
            length = random.choice(fitting) if random else fitting[0]
            yield length
            left -= length
