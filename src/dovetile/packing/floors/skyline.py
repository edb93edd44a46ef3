"""Filling a region valley by valley, for pieces so large or so many that their placements are a burden."""

from dovetile import tuning
from dovetile._kernel import floors as kernel
from dovetile.packing.floors.site import Site
from dovetile.packing.pieces import Placement
from dovetile.packing.placements import laid_at
from dovetile.search.steps import Steps


def valleys(site: Site) -> Steps[list[Placement] | None]:
    """The fixed pieces and then the rest in reading order, or None after a complete search."""
    grid, counts = site.grid, site.stock.forced
    assert counts
    ranks = {piece: rank for rank, piece in enumerate(site.pieces)}
    cells = grid.shifted(site.cells, [-n for n in grid.origin(site.cells)])
    search = kernel.Skyline(cells, [counts[n] for n in site.pieces], site.random.getrandbits(64))
    for piece, form in site.forms:
        site.budget.check()
        search.add_form(ranks[piece], form.cells)
    finished = False
    while not finished:
        work, nodes = search.work, search.nodes
        finished = search.run(min(tuning.SLICE, tuning.FIRST_SLICE + work))
        site.budget.nodes += search.nodes - nodes
        yield search.work - work
    if not search.covered:
        return None
    laid = []
    for number, at in search.laid():
        piece, form = site.forms[number]
        corner = [n + start for n, start in zip(at, site.origin, strict=True)]
        [first] = grid.shifted(form.cells[:1], corner[: grid.dimension])
        laid.append((grid.reading_key(first), laid_at(site.puzzle, piece, form, first)))
    return [*site.puzzle.fixed, *(placement for _, placement in sorted(laid, key=lambda pair: pair[0]))]
