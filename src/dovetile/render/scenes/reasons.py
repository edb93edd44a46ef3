"""A reason as colours on the board."""

from collections import Counter
from textwrap import wrap
from typing import NamedTuple

from dovetile.geometry.cells import Coordinates
from dovetile.packing.answers import Reason
from dovetile.packing.model import Model
from dovetile.render import palette
from dovetile.render.scene import CAPTION_SIZE, Caption, Scene, Tile

_SHADES = {"dark": ("#", "#66779b"), "light": ("o", "#fbe9a6"), "plain": ("-", palette.BOARD)}
_FAULTS = {"uncoverable": "{} that no piece can cover", "island": "{} on the island"}
_FAULT, _NEGATIVE, _POSITIVE = "#d81e3f", "#6f97d6", "#f3b552"
_LINE = 1.45  # of a caption's size
_LEAST_CHARACTERS = 52


class Mark(NamedTuple):
    """How some cells are shown: a character, a colour, a label on each, and what the key calls them."""

    character: str
    colour: str
    label: str = ""
    meaning: str = ""  # with braces for "cell" or "cells"


def marks_of(puzzle: Model, reason: Reason) -> dict[Coordinates, Mark]:
    """A mark for each cell that the reason speaks of."""
    if reason.modulus is None or not reason.cells:
        return dict.fromkeys(reason.cells, Mark("!", _FAULT, meaning=_FAULTS.get(reason.kind, "")))
    from dovetile.packing.reasons.sentences import shades

    taken = {cell for laid in puzzle.fixed for cell in laid.cells}
    weights = {cell: reason.cells.get(cell, 0) for cell in puzzle.region if cell not in taken}
    levels = set(weights.values())
    marks = {
        weight: Mark(*_SHADES[shade], meaning=f"{shade} {{}}, of weight {weight}")
        for weight, shade in shades(levels, reason.modulus).items()
    }
    largest = max(map(abs, levels))
    marks = marks or {
        w: Mark("", _tint(_POSITIVE if w > 0 else _NEGATIVE, w / largest), str(w)) for w in levels
    }
    return {cell: marks[weight] for cell, weight in weights.items()}


def _tint(colour: str, strength: float) -> str:
    if not strength:
        return palette.BOARD
    share = 0.25 + 0.75 * abs(strength)
    return "#" + "".join(f"{round(255 + (c - 255) * share):02x}" for c in palette.channels(colour))


def legend(marks: dict[Coordinates, Mark]) -> list[tuple[Mark, str]]:
    census = sorted(Counter(marks.values()).items(), key=lambda entry: entry[0].meaning)
    return [
        (mark, f"{n:,} {mark.meaning.format('cell' + 's' * (n != 1))}") for mark, n in census if mark.meaning
    ]


def explained(board: Scene, reason: Reason, marks: dict[Coordinates, Mark]) -> Scene:
    """The board, over a key to its colours and the reason in words."""
    left, top, right, bottom = board.bounds()
    size = max(CAPTION_SIZE * 0.8, max(right - left, (bottom - top) / 2) / 36)
    y = bottom + 0.5 * size
    for mark, words in legend(marks):
        y += _LINE * size
        square = [(left + dx * size, y + (dy - 0.85) * size) for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1))]
        board.tiles.append(Tile([square], mark.colour, piece=False))
        board.captions.append(Caption(words, (left + 1.5 * size, y), size))
    paragraphs = [f"No solution: {reason.message}."]
    if reason.pieces and reason.cells:
        owners: dict[int, list[str]] = {}
        for name, weight in reason.pieces.items():
            owners.setdefault(weight, []).append(name)
        listed = "; ".join(f"{weight} for {', '.join(owners[weight])}" for weight in sorted(owners))
        paragraphs.append(f"The pieces' own weights: {listed}.")
    for paragraph in paragraphs:
        y += 0.5 * size
        for line in wrap(paragraph, max(_LEAST_CHARACTERS, int((right - left) / (0.56 * size)))):
            y += _LINE * size
            board.captions.append(Caption(line, (left, y), size))
    board.title = paragraphs[0]
    return board
