"""The JSON keys, beside ``status``, of answers about the plane and about jigsaws."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dovetile.jigsaw.answers import EdgeResult
    from dovetile.plane.classes import Classification
    from dovetile.plane.tilings import Tiling
    from dovetile.render.jigsaw import Rows

Keys = dict[str, object]


def tiling_keys(tiling: Tiling) -> Keys:
    return {"tiling": {"vectors": tiling.vectors, "patch": tiling.patch}}


def class_keys(found: Classification) -> Keys:
    keys: Keys = {"class": found.kind, "message": found.message}
    if found.tiling:
        keys |= tiling_keys(found.tiling)
    if heesch := found.heesch:
        keys["heesch"] = {"hc": heesch.hc, "hh": heesch.hh}
        keys["coronas"] = {"hc": heesch.hc_patch, "hh": heesch.hh_patch}
    return keys


def rows_keys(rows: Rows, key: str = "rows") -> Keys:
    return {key: [[laid and {"piece": laid.piece.name, "turns": laid.turns} for laid in row] for row in rows]}


def jigsaw_keys(result: EdgeResult) -> Keys:
    keys = rows_keys(result.rows) if result.rows else {}
    if result.other:
        keys |= rows_keys(result.other, "other")
    if partial := result.partial:
        keys["message"] = verdict(result)
        if result.reason:
            keys["reason"] = {"kind": result.reason.kind, "message": verdict(result)}
        leftovers = [piece.name for piece in partial.leftovers]
        keys["partial"] = {"finding": partial.finding, **rows_keys(partial.rows), "leftovers": leftovers}
    return keys


def verdict(result: EdgeResult) -> str:
    """Why a jigsaw was not assembled."""
    cause = result.reason.message if result.reason else "nothing is proved"
    return f"{cause}; {result.partial.message}" if result.partial else cause
