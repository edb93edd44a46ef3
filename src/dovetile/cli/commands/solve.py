from __future__ import annotations

import sys
from contextlib import closing
from itertools import islice

import click

from dovetile.cli import report
from dovetile.cli.options import json_option, search_options, seed_option
from dovetile.cli.output import Output, packing_output_options
from dovetile.cli.puzzle_input import puzzle_options
from dovetile.errors import InputError
from dovetile.packing import Answer, Puzzle
from dovetile.packing.solving import solve
from dovetile.render.packing_text import lines_of
from dovetile.render.terminal import printable, wants_colour
from dovetile.search.budget import Budget


@click.command("solve")
@puzzle_options
@seed_option
@click.option("--all", "every", is_flag=True, help="List every solution as it is found.")
@click.option("--distinct", is_flag=True, help="With --all: one solution of each class under symmetry.")
@click.option(
    "--limit", type=click.IntRange(1, sys.maxsize), metavar="N", help="With --all: at most this many."
)
@packing_output_options
@search_options
@json_option
def command(
    puzzle: Puzzle,
    seed: int | None,
    every: bool,
    distinct: bool,
    limit: int | None,
    output: Output | None,
    budget: Budget,
    as_json: bool,
) -> int:
    """Pack the pieces into the region, or say why they don't go."""
    if every:
        if output or seed is not None:
            raise InputError("-o and --seed are for one solution, so they don't go with --all")
        return _list(puzzle, distinct, limit, budget, as_json)
    if distinct or limit:
        raise InputError("--distinct and --limit go with --all")
    answer = solve(puzzle, budget, seed)
    if output and answer.status != "stopped":
        output.save_packing(answer)
    return _show(answer, as_json)


def _list(puzzle: Puzzle, distinct: bool, limit: int | None, budget: Budget, as_json: bool) -> int:
    from dovetile.packing.listing import solutions

    shown = 0
    with closing(solutions(puzzle, budget, distinct)) as found:
        for shown, placements in enumerate(islice(found, limit), 1):
            if shown > 1 and not as_json:
                print()
            _show(Answer("solved", puzzle, placements), as_json)
            sys.stdout.flush()
            budget.check()
    return 0 if shown else _show(solve(puzzle, budget), as_json)


def _show(answer: Answer, as_json: bool) -> int:
    if as_json:
        from dovetile.formats.answers import answer_to_json

        return report.as_object(answer.status, answer_to_json(answer))
    if answer.reason:
        return report.as_lines(answer.status, [f"No solution: {printable(answer.reason.message)}."])
    if answer.status == "stopped":
        return report.failure("stopped", "time ran out, so nothing is proved", as_json)
    return report.as_lines(answer.status, lines_of(answer.puzzle, answer.placements, wants_colour()))
