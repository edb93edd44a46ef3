"""Exact cover files, which have no picture: the page solves and counts them in words."""

from __future__ import annotations

from dovetile.formats.covers import parse_cover
from dovetile.search.runner import run_job
from dovetile.web.calls import Call, Json
from dovetile.web.opening import upload_of


def solve(call: Call) -> Json:
    listing = parse_cover(*upload_of(call))
    chosen = listing.problem()._solve(call.budget, None)
    if chosen is None:
        return {"status": "impossible"}
    return {"status": "solved", "options": [(n, list(listing.options[n].items())) for n in chosen]}


def count(call: Call) -> Json:
    job = parse_cover(*upload_of(call)).problem()._count_job(call.budget, None)
    return {"status": "solved", "total": str(run_job(job, call.budget)["total"])}
