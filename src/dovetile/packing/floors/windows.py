"""Covering a floor one window at a time, and mixing a finished one."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count

from dovetile._kernel import floors as kernel
from dovetile.cover.steps import SLICE, Steps
from dovetile.packing.floors.site import Site

_FIRST_SLICE = 500_000
_PATIENCE = 20_000_000  # the work that a first attempt may spend on one cell
_FORGOTTEN = 0.02  # a memory this faint shows no seam
_STALLED = 5  # passes that must have made it fainter
_MIXING_FOR_A_CELL = 5_000  # the work after which no pass begins
_MIXING_FOR_ANY_FLOOR = 500_000_000


def _step(site: Site, floor: kernel.Floor, action: Callable[[], object]) -> int:
    work, nodes = floor.work, floor.nodes
    action()
    site.budget.nodes += floor.nodes - nodes
    return floor.work - work


def mending(site: Site, floor: kernel.Floor, patience: int, *, pushing: bool) -> Steps[bool]:
    """Cover the bare cells. Gives up once one of them has cost ``patience`` more than all before it."""
    reached, progressed = floor.reached, floor.work
    while floor.bare:
        if not site.most_side:
            return False
        yield _step(site, floor, lambda: floor.mend(min(SLICE, _FIRST_SLICE + floor.work), pushing))
        if floor.reached > reached:
            reached, progressed = floor.reached, floor.work
            site.budget.fraction = max(site.budget.fraction, reached / len(site.cells))
        elif floor.work > 2 * progressed + patience:
            return False
    return floor.stocked


def advancing(site: Site) -> Steps[kernel.Floor | None]:
    """Push a front across the region, again and again. None if some part is proved to have no cover."""
    for attempt in count(1):
        floor = site.new_floor()
        yield floor.work
        if (yield from mending(site, floor, _PATIENCE * attempt, pushing=True)):
            return floor
        if floor.bare and (yield from _refuting(site, floor.reached)):
            break
    return None


def _refuting(site: Site, place: int) -> Steps[bool]:
    """Whether the cells round a place have no cover, even with the rest of the region left to spill into."""
    floor, side = site.new_floor(), 2
    while side <= site.most_side:
        work = floor.work
        if floor.refutes(place, side):
            return True
        yield floor.work - work
        if floor.work - work > SLICE:
            break
        side += side // 2
    return False


def mixing(site: Site, floor: kernel.Floor) -> Steps[None]:
    """Solve windows afresh, in whole passes, until the floor has forgotten how it was laid or will not."""
    limit = floor.work + _MIXING_FOR_ANY_FLOOR + _MIXING_FOR_A_CELL * len(site.cells)
    memories = [1.0] * _STALLED
    while site.most_side and floor.work < limit:
        passes = floor.passes
        while floor.passes == passes:
            yield _step(site, floor, lambda: floor.shuffle(SLICE))
        memories.append(_memory(floor))
        if memories[-1] < _FORGOTTEN or memories[-1] > 0.97 * memories[-1 - _STALLED]:
            break


def _memory(floor: kernel.Floor) -> float:
    """How much likelier pieces are to meet where they met before than where they did not: from 1 to 0."""
    still_inside, parted, joined, still_apart = floor.likeness()
    return still_apart / max(1, still_apart + joined) - parted / max(1, parted + still_inside)
