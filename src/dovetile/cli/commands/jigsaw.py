from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING

import click

from dovetile.cli import report
from dovetile.cli.long_run_flags import long_run_options
from dovetile.cli.options import json_option, memory_limit_option, search_options
from dovetile.cli.output import Output, output_options
from dovetile.errors import InputError
from dovetile.formats.answer_keys import jigsaw_keys, rows_keys, verdict
from dovetile.formats.files import reading, source_name
from dovetile.formats.jigsaw import frame_of, read_jigsaw
from dovetile.jigsaw.answers import EdgeResult, PartialAssembly, Reason
from dovetile.jigsaw.puzzle import EdgePuzzle, checked_size
from dovetile.jigsaw.solver import Solver
from dovetile.render.jigsaw import STYLES, Rows, check_drawable, scene_of, text_rows
from dovetile.render.terminal import wants_colour
from dovetile.search.budget import Budget
from dovetile.search.runner import run_job
from dovetile.words import printable

if TYPE_CHECKING:
    from dovetile.cli.long_runs import LongRun


@click.command("jigsaw")
@click.argument("file")
@click.option("--size", metavar="WxH", help="Default: every size that could work.")
@click.option(
    "--fit",
    type=click.Choice(["equal", "opposite"], case_sensitive=False),
    help="Which labels match, without match pairs: equal ones (the default), or 1 and -1, a and A.",
)
@click.option(
    "--frame",
    metavar="flat|none|LABEL",
    help="What lines the border: 0 or FLAT, found nowhere else (the default); anything; or this label.",
)
@click.option("--no-turn", is_flag=True, help="Keep each piece the way up that it is given.")
@click.option("--fix", multiple=True, metavar="NAME@COLUMN,ROW[,TURNS]", help="Lay a piece first. From 0,0.")
@click.option("--first", is_flag=True, help="Take the first assembly, without proving it the only one.")
@click.option("--count", is_flag=True, help="Count the layouts on the board.")
@click.option("--all", "every", is_flag=True, help="List the layouts as they are found.")
@click.option("--limit", type=click.IntRange(1, 2**62), metavar="N", help="With --all, stop after so many.")
@long_run_options()
@output_options(STYLES)
@search_options
@memory_limit_option
@json_option
def command(
    file: str,
    size: str | None,
    fit: str | None,
    frame: str | None,
    no_turn: bool,
    fix: tuple[str, ...],
    first: bool,
    count: bool,
    every: bool,
    limit: int | None,
    long_run: LongRun | None,
    output: Output | None,
    budget: Budget,
    as_json: bool,
) -> int:
    """Assemble a jigsaw or an edge-matching puzzle.

    \b
    FILE (- for standard input) has a piece a line, clockwise from north:
      A: [FLAT, e1, e5, FLAT]    with a line such as  match pairs: e1-e1c, e5-e5c
      0 1 5 0                    where 0 is the border
    """
    if first + count + every > 1:
        raise InputError("give only one of --first, --count and --all")
    if output and (count or every):
        raise InputError("-o draws one assembly, so it does not go with --count or --all")
    if limit and not every:
        raise InputError("--limit goes with --all")
    if long_run and not count:
        long_run.refuse("goes with --count")
    settings = {
        "size": None if size is None else checked_size(size),
        "fit": fit,
        "frame": None if frame is None else frame_of(frame),
        "turn": False if no_turn else None,
        "fixed": fix,
    }
    with _uncollected():
        puzzle = read_jigsaw(
            file, {key: value for key, value in settings.items() if value is not None}, budget
        )
    if output:
        check_drawable(len(puzzle.pieces))
    if fit and puzzle.fit != fit:
        report.notice("the file's match pairs say which labels fit, so --fit has no effect")
    with reading(source_name(file)):
        if count:
            return _count(puzzle, long_run, budget, as_json)
        if every:
            return _list(puzzle, limit, budget, as_json)
        result = puzzle._solve(budget, unique=not first)
    if output:
        output.draw(lambda: scene_of(result, output.style), found=result.rows is not None)
    code = _show(result, as_json)
    if result.reason and result.partial and _is_far_off(result.partial, len(puzzle.pieces)):
        report.notice(f"so little fits that the rules may be the wrong ones: {_rules(puzzle)}")
    return code


@contextmanager
def _uncollected() -> Iterator[None]:
    """Keep what is made from the garbage collector, whose passes over a million pieces outlast a time-out."""
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


def _is_far_off(partial: PartialAssembly, pieces: int) -> bool:
    faults = len(partial.leftovers) + sum(row.count(None) for row in partial.rows)
    return partial.finding in ("missing", "misfit") and faults > max(2, pieces // 4)


def _rules(puzzle: EdgePuzzle) -> str:
    fit = f"--fit {puzzle.fit} " if isinstance(puzzle.fit, str) else ""
    return f"these were {fit}--frame {puzzle.frame}; see dovetile jigsaw --help"


def _show(result: EdgeResult, as_json: bool) -> int:
    if as_json:
        return report.as_object(result.status, jigsaw_keys(result))
    return report.as_lines(result.status, _lines(result))


def _count(puzzle: EdgePuzzle, long_run: LongRun | None, budget: Budget, as_json: bool) -> int:
    if long_run and long_run.estimating:
        return long_run.estimate(puzzle, budget, as_json)
    counts = long_run.count(puzzle, budget) if long_run else run_job(puzzle._count_job(budget), budget)
    if counts.total == 0 and isinstance(reason := Solver(puzzle, budget).sizes(), Reason):
        report.notice(reason.message)
    if as_json:
        return report.as_object(
            "solved", {"total": str(counts.total), "up_to_rotation": str(counts.up_to_rotation)}
        )
    return report.as_lines("solved", [f"{counts.total} in total, {counts.up_to_rotation} up to rotation"])


def _list(puzzle: EdgePuzzle, limit: int | None, budget: Budget, as_json: bool) -> int:
    listed = 0
    for listed, rows in enumerate(islice(puzzle._solutions(budget), limit), 1):
        if as_json:
            report.as_object("solved", rows_keys(rows), last=False)
        else:
            report.as_lines("solved", [""] * (listed > 1) + list(text_rows(rows, wants_colour())))
    if listed:
        return report.EXIT_CODES["solved"]
    return _show(puzzle._solve(budget, unique=False), as_json)  # the reason, and the partial assembly


def _lines(result: EdgeResult) -> Iterator[str]:
    partial = result.partial
    boards: list[Rows] = [partial.rows] if partial else [rows for rows in (result.rows, result.other) if rows]
    for number, rows in enumerate(boards):
        yield from ["", "or", ""] if number else []
        yield from text_rows(rows, wants_colour())
    notes = []
    if any(laid and laid.turns for rows in boards for row in rows for laid in row):
        notes.append("^n: turned clockwise by n quarter turns")
    if partial and partial.leftovers:
        notes.append("left over: " + ", ".join(piece.name for piece in partial.leftovers))
    if partial:
        notes.append(f"{result.status}: {verdict(result)}")
    if result.other:
        notes.append("ambiguous: the pieces go together in more than one way; --first accepts the first")
    yield from map(printable, ["", *notes] if notes else [])
