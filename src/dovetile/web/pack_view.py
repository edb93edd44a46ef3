"""What the page needs in order to draw a draft: outlines, areas, and the ways to hold a piece."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from math import dist
from statistics import fmean

from dovetile.geometry.cells import Coordinates
from dovetile.geometry.shapes import Shape, shape_on
from dovetile.packing.forms import forms_of
from dovetile.packing.model import Model
from dovetile.packing.pieces import Placement, count_range
from dovetile.packing.stock import Stock
from dovetile.render import palette
from dovetile.render.scenes import shapes as geometry
from dovetile.render.scenes.colouring import colours_of
from dovetile.web.calls import Call, Json
from dovetile.web.drafts import laid_of, puzzle_of
from dovetile.web.pictures import scene_data, slices


def view(call: Call) -> Json:
    draft = call.part("draft")
    puzzle = puzzle_of(draft)
    placements, complete = laid_of(draft, puzzle)
    pieces = [
        {"name": piece.name, "colour": colour, "picture": _thumbnail(piece.shape, colour)}
        for piece, colour in zip(puzzle.pieces, map(palette.colour, count()), strict=False)
    ]
    return {
        "pieces": pieces,
        "nextColour": palette.colour(len(pieces)),
        **_laid(puzzle, placements),
        "complete": complete,
        "area": _area(puzzle),
    }


@lru_cache(maxsize=2048)
def _thumbnail(shape: Shape, colour: str) -> Json:
    return scene_data(geometry.scene_of(shape, colour))


def _laid(puzzle: Model, placements: Sequence[Placement]) -> Json:
    """Each placement names one of the ``looks`` and where it lies, so that copies are outlined only once."""
    looks: dict[tuple[Shape, str, str], int] = {}
    laid = [
        {
            "piece": p.name,
            "colour": colour,
            "at": p.at,
            "look": looks.setdefault((p.shape, colour, p.name), len(looks)),
        }
        for p, colour in zip(placements, colours_of(puzzle, placements), strict=True)
    ]
    return {
        "laid": laid,
        "looks": [slices(puzzle.region.grid, shape.cells, colour, name) for shape, colour, name in looks],
    }


def _area(puzzle: Model) -> Json:
    """The least and the most cells of the region and of the pieces; None where there is no most."""
    ranges = [(len(piece.shape), *count_range(piece)) for piece in puzzle.pieces]
    endless = any(most is None for _, _, most in ranges)
    holes = len(puzzle.optional) if puzzle.max_holes is None else min(len(puzzle.optional), puzzle.max_holes)
    return {
        "region": [len(puzzle.region) - holes, len(puzzle.region)],
        "pieces": [
            sum(size * least for size, least, _ in ranges),
            None if endless else sum(size * (most or 0) for size, _, most in ranges),
        ],
        "fits": Stock(puzzle).forced is not None,
    }


def forms(call: Call) -> Json:
    """Each way in which a piece can lie, and the ``way`` in which it lies on the given cells, if any."""
    puzzle = puzzle_of(call.part("draft"))
    number = call.choice("name", {piece.name or "": n for n, piece in enumerate(puzzle.pieces)})
    grid, piece, colour = puzzle.region.grid, puzzle.pieces[number], palette.colour(number)
    ways = list(forms_of(piece))
    moves = {"turn": grid.turn, "flip": grid.mirror} | ({"tip": grid.motions[2]} if grid.solid else {})
    allowed = {name: motion for name, motion in moves.items() if motion in grid.allowed(piece.moves or "")}
    lying = grid.normalised(grid.checked(call.get("cells", list, [])))
    described = [
        {
            "cells": form.cells,
            "colours": form.colours or None,
            "grips": _from_the_middle(form.cells),
            "tiles": slices(grid, form.cells, colour, piece.name or ""),
            "picture": _thumbnail(shape_on(grid, form.cells), colour),
            "after": {name: ways.index(form.moved(grid, motion)) for name, motion in allowed.items()},
        }
        for form in ways
    ]
    return {"forms": described, "way": next((n for n, form in enumerate(ways) if form.cells == lying), 0)}


def _from_the_middle(cells: Sequence[Coordinates]) -> list[int]:
    middle = [fmean(axis) for axis in zip(*cells, strict=True)]
    return sorted(range(len(cells)), key=lambda n: dist(cells[n], middle))
