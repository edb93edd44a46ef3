"""Packing answers as JSON: what ``solve --json`` prints and ``verify`` reads."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from dovetile.errors import InputError, quoted
from dovetile.geometry.grids import Coordinates
from dovetile.packing import Answer, Placement, Puzzle


def placements_to_json(placements: Iterable[Placement]) -> list[dict[str, object]]:
    return [
        {"piece": laid.name, "cells": laid.cells} | ({"colours": laid.colours} if laid.colours else {})
        for laid in placements
    ]


def answer_to_json(answer: Answer) -> dict[str, object]:
    """The keys that stand beside ``status``."""
    if answer.reason:
        return {"reason": {"kind": answer.reason.kind, "message": answer.reason.message}}
    if answer.status == "stopped":
        return {"message": "the search was stopped, so nothing is proved"}
    return {"placements": placements_to_json(answer.placements)}


def placements_from_json(listed: Any, puzzle: Puzzle) -> list[tuple[str, list[Coordinates]]]:
    """Each piece's name and cells, as they are claimed to be."""
    if not isinstance(listed, list):
        raise InputError(f"placements is a list, not {quoted(listed)}")
    laid = []
    for entry in listed:
        if not (
            isinstance(entry, dict)
            and isinstance(entry.get("piece"), str)
            and isinstance(entry.get("cells"), list)
        ):
            raise InputError(f"a placement has a piece and its cells, not {quoted(entry)}")
        laid.append((entry["piece"], [puzzle._grid.checked([cell])[0] for cell in entry["cells"]]))
    return laid
