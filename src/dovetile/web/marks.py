"""A reason's marks, as the page draws them on the board."""

from dovetile.geometry.cells import Coordinates
from dovetile.packing.answers import Reason
from dovetile.packing.model import Model
from dovetile.render import palette
from dovetile.render.scenes.reasons import Mark, marks_of
from dovetile.web.calls import Json


def marked(puzzle: Model, reason: Reason) -> list[Json]:
    """Groups of cells, each with a colour, a label and its ink, and any words for the legend."""
    groups: dict[Mark, list[Coordinates]] = {}
    for cell, mark in marks_of(puzzle, reason).items():
        groups.setdefault(mark, []).append(cell)
    return [
        {
            "cells": cells,
            "colour": mark.colour,
            "label": mark.label or "!" * (reason.modulus is None),
            "ink": palette.PAPER if reason.modulus is None else palette.INK,
            "words": mark.meaning.format("cell" if len(cells) == 1 else "cells"),
        }
        for mark, cells in sorted(groups.items(), key=lambda group: group[0].meaning)
    ]
