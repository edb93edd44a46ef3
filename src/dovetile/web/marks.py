"""A reason as marks on the board."""

from __future__ import annotations

from dovetile.geometry.grids import Coordinates
from dovetile.packing import Puzzle, Reason
from dovetile.render import palette
from dovetile.web.calls import Json

_SHADES = {"dark": "#565e6e", "plain": "#c9c4b6", "light": "#fbf8ef"}


def marks_of(puzzle: Puzzle, reason: Reason) -> list[Json]:
    """Groups of cells, each with a colour, a label for its cells, and words for the legend."""
    if not reason.cells:
        return []
    if reason.modulus is None:
        return [{"cells": list(reason.cells), "colour": palette.colour(0), "label": "!", "words": "At fault"}]
    covered = {cell for laid in puzzle.fixed for cell in laid.cells}
    groups: dict[int, list[Coordinates]] = {}
    for cell in puzzle.region:
        if cell not in covered:
            groups.setdefault(reason.cells.get(cell, 0), []).append(cell)
    if len(groups) == 2:
        named = dict(zip(sorted(groups, reverse=bool(reason.modulus)), ("dark", "light"), strict=True))
        return [
            {
                "cells": groups[weight],
                "colour": _SHADES[shade],
                "dark": shade == "dark",
                "words": shade.title(),
            }
            for weight, shade in named.items()
        ]
    return [
        {
            "cells": groups[weight],
            "colour": palette.colour(n),
            "label": str(weight),
            "words": f"Weight {weight}",
        }
        for n, weight in enumerate(sorted(groups))
    ]
