"""Searches and files for the Jigsaw view, which holds a puzzle as its file's text and rules set over it."""

import re

from dovetile.errors import InputError, quoted
from dovetile.formats.answers.jigsaw import jigsaw_keys
from dovetile.formats.jigsaws.reader import frame_of, parse_jigsaw
from dovetile.formats.jigsaws.writer import jigsaw_text, recipe_of
from dovetile.jigsaw.answers import EdgeResult
from dovetile.jigsaw.cutting import cut as cut_rectangle
from dovetile.jigsaw.model import checked_size
from dovetile.jigsaw.puzzle import EdgePuzzle
from dovetile.render.products import scene_bytes
from dovetile.render.scenes.jigsaw import cutting_scene, scene_of
from dovetile.web.calls import Call, Json, as_file, finished
from dovetile.web.downloads import request_of
from dovetile.web.drafts import drawable
from dovetile.web.pictures import scene_data

MOST_DRAWN = 10_000  # pieces; a larger puzzle is assembled without a picture


def _puzzle(call: Call) -> EdgePuzzle:
    readers: Json = {"size": checked_size, "fit": str, "frame": frame_of}
    settings: Json = {key: read(word) for key, read in readers.items() if (word := call.get(key, str, ""))}
    if not call.get("turn", bool, True):
        settings["turn"] = False
    return parse_jigsaw(call.get("text", str), settings, call.budget)


def _look(call: Call) -> str | None:
    return call.get("look", str, "") or None


def cut(call: Call) -> Json:
    width, height = checked_size(call.get("size", str))
    drawable(width * height, MOST_DRAWN, "pieces")
    seed, kinds = call.get("seed", int), call.get("labels", str, "")
    if not re.fullmatch("([1-9][0-9]{0,8})?", kinds):
        raise InputError(f"the kinds of join are a whole number from 1 up, not {quoted(kinds)}")
    labels = int(kinds) if kinds else None
    puzzle, _ = cut_rectangle((width, height), seed=seed, labels=labels)
    text = jigsaw_text(puzzle, recipe_of((width, height), seed, labels))
    return {"title": f"Jigsaw {width}x{height}", "text": text}


def view(call: Call) -> Json:
    """The loose pieces."""
    puzzle = _puzzle(call)
    drawn = len(puzzle.pieces) <= MOST_DRAWN
    return {
        "pieces": len(puzzle.pieces),
        "picture": scene_data(scene_of(puzzle, _look(call))) if drawn else None,
    }


def _solved(call: Call, puzzle: EdgePuzzle) -> EdgeResult:
    return puzzle.solve(unique=not call.get("first", bool, False), progress=call.progress)


def solve(call: Call) -> Json:
    puzzle = _puzzle(call)
    result = _solved(call, puzzle)
    boards = [board for board in (result.rows, result.other, result.partial) if board]
    drawn = boards if len(puzzle.pieces) <= MOST_DRAWN else []
    return _keys(result) | {"pictures": [scene_data(scene_of(board, _look(call))) for board in drawn]}


def _keys(result: EdgeResult) -> Json:
    return {"status": result.status, **jigsaw_keys(result)}


def count(call: Call) -> Json:
    counts = _puzzle(call).count(progress=call.progress)
    finished(counts.status)
    return {"total": str(counts.total), "up_to_rotation": str(counts.up_to_rotation)}


def file(call: Call) -> Json:
    ending, style, settings = request_of(call)
    if ending == ".txt":
        return as_file(call.get("text", str))
    puzzle = _puzzle(call)
    if style is None and not call.get("assembled", bool, False):
        return as_file(scene_bytes(scene_of(puzzle, _look(call)), ending))
    result = _solved(call, puzzle)
    if style == "answer":
        return as_file(_keys(result))
    if style != "cutting":
        return as_file(scene_bytes(scene_of(result, _look(call)), ending, style, settings))
    if not result.rows:
        raise InputError("the pieces do not go together, so there is nothing to cut along")
    return as_file(scene_bytes(cutting_scene(result.rows), ending))
