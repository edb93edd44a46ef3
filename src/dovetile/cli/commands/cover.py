from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from dovetile.cli import report
from dovetile.cli.long_run_flags import long_run_options
from dovetile.cli.options import json_option, memory_option, search_options, seed_option
from dovetile.cover.counting import CountJob
from dovetile.cover.problem import reason_for_none, solve
from dovetile.errors import InputError
from dovetile.formats.covers.any_format import parse_cover
from dovetile.formats.covers.text import CoverFile
from dovetile.formats.files import read_bytes, source_name
from dovetile.search.budget import Budget
from dovetile.search.runner import run_job
from dovetile.words import printable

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
    file: str, counting: bool, long_run: LongRun | None, seed: int | None, memory: int | None, budget: Budget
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
        return long_run.estimate(problem, budget, memory=memory)
    if counting:
        if long_run:
            total = long_run.count(problem, budget, memory=memory)["total"]
        else:
            total = run_job(CountJob.of(problem.matrix, budget, memory), budget)["total"]
        return report.answer("solved", {"total": str(total)}, [f"{total} solution{'s' * (total != 1)}"])
    if (chosen := solve(problem, budget, seed)) is None:
        kind, message = reason_for_none(problem)
        keys = {"options": [], "reason": {"kind": kind, "message": message}}
        return report.answer("impossible", keys, [f"No solution: {printable(message)}."])
    return report.answer("solved", {"options": chosen}, _lines(listing, chosen))


def _lines(listing: CoverFile, chosen: Sequence[int]) -> Iterator[str]:
    if not chosen:
        yield "Solved with no options."
    for number in chosen:
        words = (
            item if colour is None else f"{item}:{colour}" for item, colour in listing.options[number].items()
        )
        yield f"{number:{len(str(chosen[-1]))}}: {printable(' '.join(words))}"
