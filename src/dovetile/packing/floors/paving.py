"""Covering a floor with blocks: exactly where they fit, and otherwise as far as they go."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping
from itertools import islice, product
from math import gcd, prod
from operator import mul

from dovetile import tuning
from dovetile._kernel import floors as kernel
from dovetile.geometry.grids import usual_grid
from dovetile.geometry.shapes import shape_on
from dovetile.packing.checked import model_of
from dovetile.packing.complete import Search
from dovetile.packing.floors.blocks import Block, BlockSearch
from dovetile.packing.floors.guillotine import Guillotine
from dovetile.packing.floors.site import Site, Size, solid
from dovetile.packing.floors.windows import mending
from dovetile.packing.pieces import Piece
from dovetile.search.budget import batches
from dovetile.search.steps import GAVE_UP, GaveUp, Steps, Stepwise

Paving = Iterator[tuple[Size, Size]]  # each block's size and corner


def paving(site: Site, solver: Search) -> Steps[kernel.Floor | GaveUp]:
    """A floor; it gives up once every block has been tried. ``solver`` lays blocks as if they were pieces."""
    search, primes, trials = BlockSearch(site), list[Block](), deque[tuple[Block, bool]]()
    trying = 0  # gets half as much work as the search for blocks
    while trials or not search.exhausted:
        if trials and (2 * trying <= search.work or search.exhausted):
            block, pushing = trials.popleft()
            floor = yield from _freely(site, [block, *(other for other in primes if other is not block)])
            if (yield from mending(site, floor, tuning.PAVING_PATIENCE, pushing=pushing)):
                return floor
            trying += floor.work
        elif found := (yield from search.one_turn()):
            primes += found
            if layout := (yield from _layout(site, search.blocks, primes, solver)):
                return _exactly(site, layout, search.blocks)
            trials += product(found, (False, True) if site.most_side else (False,))
    return GAVE_UP


def _layout(site: Site, sizes: Collection[Size], primes: list[Block], solver: Search) -> Steps[Paving | None]:
    """A way to fill the region with blocks alone. ``primes`` are those that are not made of others."""
    if any(least for least, _ in site.ranges):
        return None
    layout = None
    if site.is_box:
        yield tuning.GUILLOTINE_WORK * len(sizes)
        plan = Guillotine.of(site.size, sizes)
        layout = plan.boxes(site.size, (0, 0, 0), site.random if site.seeded else None) if plan else None
        if not (plan and site.seeded):  # a plan's slabs are the hardest seams to mix away
            return layout
    return (yield from _coarsely(site, [block.size for block in primes], solver)) or layout


def _coarsely(site: Site, sizes: list[Size], solver: Search) -> Steps[Paving | None]:
    """Where the region and the blocks are all made of one box, lay the blocks on a grid of such boxes."""
    unit = tuple(gcd(*axis) for axis in zip(*sizes, strict=True))
    if prod(unit) < 2 * site.reach or len(sizes) < 2 or len(site.cells) % prod(unit):
        return None
    grid, filled = usual_grid(site.grid.axes), set[Size]()
    for batch in batches(site.cells, site.budget):
        axes = zip(zip(*batch, strict=True), site.origin, unit[: grid.dimension], strict=False)
        filled.update(zip(*([(n - start) // step for n in axis] for axis, start, step in axes), strict=True))
        yield tuning.COARSE_CELL_WORK * len(batch) // 2
    if len(filled) * prod(unit) * site.grid.kinds != len(site.cells):
        return None
    boxes = [[side // step for side, step in zip(size, unit, strict=True)] for size in sizes]
    pieces = [Piece(shape_on(grid, grid.box(box[: grid.dimension])), count="any") for box in boxes]
    seed = site.random.getrandbits(64) if site.seeded else None
    search = solver(model_of(filled, pieces, moves="slide"), site.budget, seed)
    laid = yield from Stepwise(search).until(
        tuning.PAVING_PATIENCE + tuning.COARSE_CELL_WORK * len(site.cells)
    )
    if not laid:
        return None
    return ((sizes[one.piece], tuple(map(mul, solid(one.at, 0), unit))) for one in laid)


def _exactly(site: Site, layout: Paving, blocks: Mapping[Size, Block]) -> kernel.Floor:
    floor = site.new_floor()
    while batch := list(islice(layout, tuning.BATCH // 10)):
        site.budget.check()
        corners = defaultdict(list)
        for size, corner in batch:
            corners[size].append(corner)
        for size in corners:
            floor.pave(blocks[size].laid, size, corners[size])
    assert not floor.bare
    return floor


def _freely(site: Site, blocks: list[Block]) -> Steps[kernel.Floor]:
    """Each block in turn wherever it fits, in reading order."""
    floor = site.new_floor()
    for block in blocks:
        for batch in batches(range(len(site.cells))):
            work = floor.work
            floor.pave_freely(block.laid, block.size, batch[0], batch[-1] + 1)
            yield floor.work - work
    return floor
