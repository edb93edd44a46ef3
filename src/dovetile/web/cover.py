"""Exact cover files, which have no picture: the page solves and counts them in words."""

from dovetile.cover import problem
from dovetile.cover.counting import CountJob
from dovetile.formats.covers.any_format import parse_cover
from dovetile.search.runner import run_job
from dovetile.web.calls import Call, Json
from dovetile.web.opening import upload_of


def solve(call: Call) -> Json:
    listing = parse_cover(*upload_of(call))
    chosen = problem.solve(listing.problem(), call.budget)
    if chosen is None:
        return {"status": "impossible"}
    return {"status": "solved", "options": [(n, list(listing.options[n].items())) for n in chosen]}


def count(call: Call) -> Json:
    job = CountJob.of(parse_cover(*upload_of(call)).problem().matrix, call.budget)
    return {"status": "solved", "total": str(run_job(job, call.budget)["total"])}
