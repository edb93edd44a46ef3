"""The JSON keys, beside ``status``, of answers about jigsaws."""

from dovetile.jigsaw.answers import BestFit, EdgeResult, Rows


def rows_keys(rows: Rows, key: str = "rows") -> dict[str, object]:
    return {key: [[laid and {"piece": laid.piece.name, "turns": laid.turns} for laid in row] for row in rows]}


def jigsaw_keys(result: EdgeResult) -> dict[str, object]:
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


def fit_keys(fit: BestFit) -> dict[str, object]:
    """For square tiles, whose ``degrees`` are whole quarter turns. A doubt is the names of two neighbours."""
    rows = [
        [laid and {"piece": laid.piece.name, "turns": laid.turns, "degrees": 90 * laid.turns} for laid in row]
        for row in fit.rows
    ]
    return {
        "rows": rows,
        "leftovers": [piece.name for piece in fit.leftovers],
        "doubts": [[laid.piece.name for x, y in join if (laid := fit.rows[y][x])] for join in fit.doubts],
        "complete": fit.complete,
    }
