"""Exact cover files, which have no picture: the page solves and counts them in words."""

from __future__ import annotations

from collections.abc import Hashable

from dovetile.cover import Problem
from dovetile.formats.cover_text import Listing
from dovetile.formats.covers import parse_cover
from dovetile.search.runner import run_job
from dovetile.web.calls import Call, Json
from dovetile.web.opening import upload_of


def _read(call: Call) -> tuple[Listing, Problem]:
    listing = parse_cover(*upload_of(call))
    counts: dict[Hashable, tuple[int, int]] = {
        item: uses for item, uses in listing.primary.items() if uses != (1, 1)
    }
    return listing, Problem(
        listing.options, primary=listing.primary, secondary=listing.secondary, counts=counts
    )


def solve(call: Call) -> Json:
    listing, problem = _read(call)
    chosen = problem._solve(call.budget, None)
    if chosen is None:
        return {"status": "impossible"}
    return {"status": "solved", "options": [(n, list(listing.options[n].items())) for n in chosen]}


def count(call: Call) -> Json:
    job = _read(call)[1]._count_job(call.budget, None)
    return {"status": "solved", "total": str(run_job(job, call.budget)["total"])}
