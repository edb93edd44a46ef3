"""Searches and files for the Jigsaw view, which holds a puzzle as its file's text and rules set over it."""

import re

from dovetile.errors import InputError, quoted
from dovetile.formats.answers.jigsaw import jigsaw_keys
from dovetile.formats.jigsaws.reader import frame_of, parse_jigsaw
from dovetile.formats.jigsaws.writer import jigsaw_text, recipe_of, rules_text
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


def _rules(call: Call) -> Json:
    """The rules that the page sets over the file's."""
    readers: Json = {"size": checked_size, "fit": str, "frame": frame_of}
    rules: Json = {key: read(word) for key, read in readers.items() if (word := call.get(key, str, ""))}
    turn = call.get("turn", bool, True)
    return rules | {"turn": turn} if not turn or call.get("freed", bool, False) else rules


def _puzzle(call: Call) -> EdgePuzzle:
    rules = _rules(call)
    read = parse_jigsaw(call.get("text", str), rules, call.budget)
    if "fit" not in rules or isinstance(read.fit, str):
        return read
    # The reader lets match pairs win, but on the page "As in the file" is a choice of its own.
    return EdgePuzzle(
        read.pieces, size=read.size, fit=rules["fit"], frame=read.frame, turn=read.turn, fixed=read.fixed
    )


def _text(call: Call) -> str:
    """The text as it was typed; or, where the page sets rules over it, a file that holds those."""
    if not _rules(call):
        return call.get("text", str)
    puzzle = _puzzle(call)
    return jigsaw_text(puzzle, "Written by Dovetile, with the rules set on its page") + rules_text(puzzle)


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
    """A file of what the page shows: the loose pieces, their assembly, or the ``other`` one."""
    ending, style, settings = request_of(call)
    if ending == ".txt":
        return as_file(_text(call))
    puzzle = _puzzle(call)
    if style is None and not call.get("assembled", bool, False):
        return as_file(scene_bytes(scene_of(puzzle, _look(call)), ending))
    result = _solved(call, puzzle)  # a jigsaw always gets the same assemblies, in the same order
    if style == "answer":
        return as_file(_keys(result))
    rows = result.other if call.get("other", bool, False) else result.rows
    if style != "cutting":
        return as_file(scene_bytes(scene_of(rows or result, _look(call)), ending, style, settings))
    if not rows:
        raise InputError("the pieces do not go together, so there is nothing to cut along")
    return as_file(scene_bytes(cutting_scene(rows), ending))
