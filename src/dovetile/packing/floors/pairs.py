"""Pieces of two cells, for which a cover is a matching."""

from collections import Counter

from dovetile import tuning
from dovetile._kernel import floors as kernel
from dovetile.geometry.cells import Coordinates
from dovetile.packing.floors.site import Site
from dovetile.packing.floors.windows import mending
from dovetile.packing.model import Model
from dovetile.search.budget import Budget
from dovetile.search.steps import GAVE_UP, GaveUp, Steps


def all_pairs(site: Site) -> bool:
    return all(len(form.cells) == 2 for _, form in site.forms)


def matching(site: Site) -> Steps[kernel.Floor | GaveUp | None]:
    """A floor, or None if there is proved to be none. Odd cycles or counts can make it give up."""
    search = yield from _largest_matching(site)
    if not search.perfect and not search.odd_cycle:
        return None
    floor = site.new_floor()
    search.lay_on(floor)
    return floor if (yield from mending(site, floor, tuning.MATCHING_PATIENCE, pushing=True)) else GAVE_UP


def crowded_cells(puzzle: Model, budget: Budget) -> Steps[dict[Coordinates, int]]:
    """Weights that show why no matching covers the region, where a largest one leads to them."""
    site = Site(puzzle, budget, None)
    if not site.can_be_coded:
        return {}
    yield from site.surveying()
    search = yield from _largest_matching(site)
    crowd, near = min(
        filter(any, map(search.crowd, range(tuning.CROWDS))), key=lambda c: len(c[0]), default=([], [])
    )
    weights = Counter(near)
    weights.subtract(crowd)
    return {site.cells[number]: weights[number] for number in sorted(weights) if weights[number]}


def _largest_matching(site: Site) -> Steps[kernel.Matching]:
    search = kernel.Matching(site.native, site.seeded, site.random.getrandbits(64))
    yield search.work
    while not search.finished:
        work = search.work
        search.run(tuning.SLICE)
        yield search.work - work
    return search
