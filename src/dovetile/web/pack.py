"""Searches and files for the Pack view."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import prod

from dovetile.errors import InputError, Stopped, whole_number
from dovetile.formats.answers import answer_to_json, placements_to_json
from dovetile.formats.puzzles import PUZZLE_ENDINGS, puzzle_bytes
from dovetile.geometry.drawings import parse_size
from dovetile.packing.answers import Answer, Placement
from dovetile.packing.generating import generate
from dovetile.packing.puzzle import Puzzle
from dovetile.render.products import packing_bytes
from dovetile.web.calls import Call, Json, as_file, finished
from dovetile.web.downloads import request_of
from dovetile.web.drafts import MOST_CELLS, draft_of, drawable, laid_of, puzzle_of
from dovetile.web.marks import marked
from dovetile.words import quoted

_SAMPLE_SECONDS = 2
_MOST_SECONDS = 5


def box(call: Call) -> Json:
    """The cells of a size."""
    text = call.get("size", str)
    if not (size := parse_size(text)):
        example = "5x4x3" if call.grid.solid else "10x6"
        raise InputError(f"{quoted(text)} is not a size such as {example}")
    drawable(prod(size) * call.grid.kinds, MOST_CELLS, "cells")
    return {"cells": Puzzle(text, [], grid=call.grid.name).region}


def solve(call: Call) -> Json:
    return _told(puzzle_of(call.part("draft")).solve(progress=call.progress))


def hint(call: Call) -> Json:
    """The fixed pieces and so many more. With none more, this only tells whether the rest can be done."""
    return _told(puzzle_of(call.part("draft")).hint(call.get("pieces", int), progress=call.progress))


def random(call: Call) -> Json:
    """A uniform sample where the count that it needs is quick, and otherwise a shuffled search."""
    puzzle, seed = puzzle_of(call.part("draft")), call.get("seed", int)
    answer = puzzle.solve(seed=seed, progress=call.progress)
    if answer.status == "solved":
        with suppress(Stopped, InputError):  # too slow, or too large, to count
            [laid] = puzzle.sample(1, seed=seed, timeout=_SAMPLE_SECONDS, progress=call.progress)
            return _told(replace(answer, placements=laid)) | {"uniform": True}
    return _told(answer)


def most(call: Call) -> Json:
    puzzle = puzzle_of(call.part("draft"))
    answer = puzzle.most(timeout=_MOST_SECONDS, progress=call.progress)
    if answer.status == "stopped":
        raise Stopped("no cover was found in a few seconds; dovetile solve --most goes on for longer")
    return _told(answer) | {"cells": len(puzzle.region)}


def invent(call: Call) -> Json:
    """Pieces that fill the draft's board in one way only."""
    draft, text = call.part("draft"), call.get("sizes", str)
    if not (sizes := re.fullmatch(r"([0-9]{1,9})(?: *[-–] *([0-9]{1,9}))?", text.strip())):
        raise InputError(f"{quoted(text)} is not a number of cells such as 5, or a range such as 4-6")
    board = puzzle_of(draft)
    made = generate(
        board.region,
        piece_sizes=(int(sizes[1]), int(sizes[2] or sizes[1])),
        moves=draft.get("moves", str),
        grid=board.grid,
        seed=call.get("seed", int),
        progress=call.progress,
    )
    return {"draft": draft_of(made)}


def _told(answer: Answer) -> Json:
    finished(answer.status)
    marks = {"marks": marked(answer.puzzle, answer.reason)} if answer.reason else {}
    return {"status": answer.status, **answer_to_json(answer), **marks}


def following(call: Call) -> Json:
    """The solution with this ``number``, from 0, among those other than the draft's."""
    draft, number = call.part("draft"), whole_number(call.get("number", int), "number")
    puzzle = puzzle_of(draft)
    first = _unordered(laid_of(draft, puzzle)[0])
    others = (s for s in puzzle.solutions(progress=call.progress) if _unordered(s) != first)
    found = next(islice(others, min(number, 2**62), None), None)
    return {"placements": found and placements_to_json(found)}


def _unordered(placements: Iterable[Placement]) -> set[object]:
    return {(laid.name, laid.cells, laid.colours) for laid in placements}


def count(call: Call) -> Json:
    counts = puzzle_of(call.part("draft")).count(progress=call.progress)
    finished(counts.status)
    return {key: str(getattr(counts, key)) for key in ("total", "up_to_rotation", "up_to_symmetry")}


def file(call: Call) -> Json:
    """A file of what the page shows: a solution, a reason, or else the puzzle."""
    draft, (ending, style, settings) = call.part("draft"), request_of(call)
    puzzle = puzzle_of(draft)
    if ending in PUZZLE_ENDINGS and style != "answer":
        return as_file(puzzle_bytes(puzzle, ending))
    laid, complete = laid_of(draft, puzzle)
    answer = Answer("solved", puzzle, list(laid)) if complete else None
    if style == "answer" or draft.get("refuted", bool, False):
        answer = puzzle.solve(progress=call.progress) if answer is None else answer
        if style == "answer":
            return as_file({"status": answer.status, **answer_to_json(answer)})
    return as_file(packing_bytes(puzzle if answer is None else answer, ending, style, settings))
