from __future__ import annotations

import click

from dovetile.cli import report
from dovetile.cli.options import json_option, memory_limit_option, search_options
from dovetile.cli.puzzle_input import puzzle_options
from dovetile.formats.claims import parse_claim
from dovetile.formats.files import read_bytes, source_name
from dovetile.packing.puzzle import Puzzle
from dovetile.packing.verifying import claim_fault
from dovetile.search.budget import Budget
from dovetile.words import printable


@click.command("verify")
@puzzle_options
@click.argument("path", metavar="ANSWER.json")
@search_options
@memory_limit_option
@json_option
def command(puzzle: Puzzle, path: str, budget: Budget, as_json: bool) -> int:
    """Check an answer that `solve --json` or `sample --json` printed.

    \b
    Try:  dovetile solve puzzle.toml --json | dovetile verify puzzle.toml -
    """
    claim = parse_claim(read_bytes(path), source_name(path), puzzle, budget.check)
    fault = claim_fault(puzzle, claim, budget)
    status, message = (
        ("impossible", f"the answer is wrong: {fault}") if fault else ("solved", "the answer is right")
    )
    if as_json:
        return report.as_object(status, {"message": message})
    return report.as_lines(status, [f"T{printable(message[1:])}."])
