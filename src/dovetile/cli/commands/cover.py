from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from dovetile.cli import report
from dovetile.cli.long_run_flags import long_run_options
from dovetile.cli.options import json_option, memory_option, search_options, seed_option
from dovetile.errors import InputError
from dovetile.formats.cover_text import Listing
from dovetile.formats.covers import parse_cover
from dovetile.formats.files import read_bytes, source_name
from dovetile.search.budget import Budget
from dovetile.search.runner import run_job
from dovetile.words import printable, quoted

if TYPE_CHECKING:
    from dovetile.cli.long_runs import LongRun


@click.command("cover")
@click.argument("file")
@click.option("--count", "counting", is_flag=True, help="Count the solutions.")
@long_run_options()
@seed_option
@memory_option
@search_options
@json_option
def command(
    file: str,
    counting: bool,
    long_run: LongRun | None,
    seed: int | None,
    memory: int | None,
    budget: Budget,
    as_json: bool,
) -> int:
    """Solve an exact cover problem.

    FILE is in the text form of Knuth's programs, aaw/cover or miniexact, or is a CSV of 0 and 1.
    Options are numbered from 0.
    """
    if counting and seed is not None:
        raise InputError("--seed picks one solution, so it doesn't go with --count")
    if long_run and not counting:
        long_run.refuse("goes with --count")
    listing = parse_cover(read_bytes(file), source_name(file))
    budget.check()
    problem = listing.problem()
    if long_run and long_run.estimating:
        return long_run.estimate(problem, budget, as_json, memory=memory)
    if counting:
        if long_run:
            total = long_run.count(problem, budget, memory=memory)["total"]
        else:
            total = run_job(problem._count_job(budget, memory), budget)["total"]
        if as_json:
            return report.as_object("solved", {"total": str(total)})
        return report.as_lines("solved", [f"{total} solution{'s' * (total != 1)}"])
    chosen = problem._solve(budget, seed)
    if chosen is None:
        reason = _reason(listing)
        if as_json:
            return report.as_object("impossible", {"options": [], "reason": reason})
        return report.as_lines("impossible", [f"No solution: {printable(reason['message'])}."])
    if as_json:
        return report.as_object("solved", {"options": chosen})
    return report.as_lines("solved", _lines(listing, chosen))


def _reason(listing: Listing) -> dict[str, str]:
    covered = {item for option in listing.options for item in option}
    for item, (least, _) in listing.primary.items():
        if least and item not in covered:
            return {"kind": "uncoverable", "message": f"no option covers the item {quoted(item)}"}
    return {"kind": "exhausted", "message": "a complete search found none"}


def _lines(listing: Listing, chosen: Sequence[int]) -> Iterator[str]:
    if not chosen:
        yield "Solved with no options."
    for number in chosen:
        words = (
            item if colour is None else f"{item}:{colour}" for item, colour in listing.options[number].items()
        )
        yield f"{number:{len(str(chosen[-1]))}}: {printable(' '.join(words))}"
