from __future__ import annotations

import json

import click

from dovetile.cli import report
from dovetile.cli.options import json_option, search_options
from dovetile.cli.puzzle_input import puzzle_options
from dovetile.errors import InputError, Stopped
from dovetile.formats.answers import placements_from_json
from dovetile.formats.files import read_text, reading, source_name
from dovetile.packing import Puzzle
from dovetile.packing.checking import solution_fault
from dovetile.packing.solving import solve
from dovetile.render.terminal import printable
from dovetile.search.budget import Budget


@click.command("verify")
@puzzle_options
@click.argument("path", metavar="ANSWER.json")
@search_options
@json_option
def command(puzzle: Puzzle, path: str, budget: Budget, as_json: bool) -> int:
    """Check an answer that `solve --json` printed."""
    with reading(source_name(path)):
        try:
            answer = json.loads(read_text(path))
        except json.JSONDecodeError as error:
            raise InputError(f"this is not JSON: {error.msg}", line=error.lineno) from None
        if not isinstance(answer, dict) or not answer.keys() & {"placements", "reason"}:
            raise InputError("an answer has placements or a reason, and this has neither")
        if "placements" in answer:
            fault = solution_fault(puzzle, placements_from_json(answer["placements"], puzzle))
        else:
            status = solve(puzzle, budget).status
            if status == "stopped":
                raise Stopped("time ran out, so nothing is proved")
            fault = "the puzzle has a solution" if status == "solved" else None
    status, message = (
        ("impossible", f"the answer is wrong: {fault}") if fault else ("solved", "the answer is right")
    )
    if as_json:
        return report.as_object(status, {"message": message})
    return report.as_lines(status, [f"T{printable(message[1:])}."])
