from __future__ import annotations

import click

from dovetile.cli import report
from dovetile.cli.options import json_option, memory_limit_option, search_options, seed_option
from dovetile.cli.output import Output, output_options
from dovetile.cli.packing_answers import show
from dovetile.cli.puzzle_input import puzzle_options
from dovetile.formats.answers import placements_to_json
from dovetile.packing.answers import Answer
from dovetile.packing.puzzle import Puzzle
from dovetile.packing.sampling import MOST_SAMPLES, sample
from dovetile.packing.solving import explain
from dovetile.search.budget import Budget


@click.command("sample")
@puzzle_options
@click.option(
    "-n", "n", type=click.IntRange(1, MOST_SAMPLES), default=1, metavar="K", help="How many. Default: 1."
)
@seed_option
@output_options()
@search_options
@memory_limit_option
@json_option
def command(
    puzzle: Puzzle, n: int, seed: int | None, output: Output | None, budget: Budget, as_json: bool
) -> int:
    """Draw solutions at random, each exactly as likely as any other.

    This takes about as long as counting them. For a floor too large to count, use solve --seed.

    \b
    Try:  dovetile sample --pieces dominoes --reuse --region 8x8 -n 3 --seed 1
    """
    solutions = sample(puzzle, budget, n, seed)
    if not solutions:
        answer = explain(puzzle, budget)
        if output:
            output.draw_packing(answer)
        return show(answer, as_json)
    if output:
        from dovetile.render.packing import board
        from dovetile.render.scene import arranged

        output.draw(lambda: arranged(board(puzzle, placements) for placements in solutions))
    if as_json:
        return report.as_object("solved", {"solutions": list(map(placements_to_json, solutions))})
    for number, placements in enumerate(solutions):
        report.as_lines("solved", [""] * bool(number))
        show(Answer("solved", puzzle, placements), as_json)
    return 0
