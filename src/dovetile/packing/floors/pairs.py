"""Pieces of two cells, for which a cover is a matching."""

from __future__ import annotations

from typing import Literal

from dovetile._kernel import floors as kernel
from dovetile.cover.steps import SLICE, Steps
from dovetile.packing.floors.site import Site
from dovetile.packing.floors.windows import mending

_PATIENCE = 100_000_000


def all_pairs(site: Site) -> bool:
    return all(len(form.cells) == 2 for _, form in site.forms)


def matching(site: Site) -> Steps[kernel.Floor | Literal[False] | None]:
    """A floor; or None if there is proved to be none; or False if odd cycles or counts were in the way."""
    search = kernel.Matching(site.native, site.seeded, site.random.getrandbits(64))
    yield search.work
    while not search.finished:
        work = search.work
        search.run(SLICE)
        yield search.work - work
    if not search.perfect and not search.odd_cycle:
        return None
    floor = site.new_floor()
    search.lay_on(floor)
    return (yield from mending(site, floor, _PATIENCE, pushing=True)) and floor
