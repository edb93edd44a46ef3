"""``dovetile verify`` takes what is right, and nothing else."""

import json
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dovetile.packing import Reason
from dovetile.packing.claims import reason_fault
from dovetile.search.budget import Budget
from tests.packing import oracle
from tests.reasons.boards import weights_hold

STORED = Path(__file__).parent / "stored"

CUT = ["examples/cut-chessboard.toml"]
TEES = ["--pieces", "T4", "--reuse", "--region", "10x10"]
TETROMINOES = ["--pieces", "tetrominoes", "--region", "5x4"]
STRIP = ["--pieces", "pentominoes", "--region", "20x3"]
DOMINOES = ["--pieces", "dominoes", "--reuse", "--region", "4x4"]
ISLAND = ["--pieces", "L3", "--reuse", "--region", "###.##/###.##/##...."]
NOOK = ["--pieces", "O4", "--reuse", "--region", "######/##...."]
HEAD_START = ["examples/head-start.toml"]


@pytest.fixture
def verify(dovetile, tmp_path):
    def run(puzzle, answer):
        path = tmp_path / "answer.json"
        path.write_text(answer if isinstance(answer, str) else json.dumps(answer))
        return dovetile("verify", *puzzle, path, "--json")

    return run


@pytest.mark.parametrize(
    ("name", "puzzle", "command"),
    [
        ("solution", STRIP, ["solve"]),
        ("hint", HEAD_START, ["solve", "--hint", 2]),
        ("most", TETROMINOES, ["solve", "--most"]),
        ("samples", DOMINOES, ["sample", "-n", 2]),
        ("area", ["--pieces", "pentominoes", "--region", "8x8"], ["solve"]),
        ("uncoverable", NOOK, ["solve"]),
        ("island", ISLAND, ["solve"]),
        ("bounds", CUT, ["solve"]),
        ("remainders", TETROMINOES, ["solve"]),
        ("exhausted", [*STRIP, "--moves", "turn"], ["solve"]),
    ],
)
def test_todays_answers_and_those_of_the_first_release_pass(dovetile, verify, name, puzzle, command):
    for answer in (dovetile(*command, *puzzle, "--json").out, (STORED / f"{name}.json").read_text()):
        outcome = verify(puzzle, answer)
        assert (outcome.code, outcome.json["status"]) == (0, "solved")


@pytest.mark.parametrize(
    ("puzzle", "flags", "tamper", "words"),
    [
        (CUT, [], lambda a: a["reason"]["cells"][9].__setitem__(1, -2), "less than 0"),
        (CUT, [], lambda a: a["reason"]["cells"][9].__setitem__(1, 3), "not below 0"),
        (CUT, [], lambda a: a["reason"]["cells"].append([[0, 0], -1]), "not among those to be filled"),
        (CUT, [], lambda a: a["reason"].update(cells=[]), "not below 0"),
        (CUT, [], lambda a: a["reason"].update(modulus=1), "a modulus is 0, or from 2 up"),
        (CUT, [], lambda a: a["reason"].update(pieces={"tromino": -1}), "no piece 'tromino'"),
        (CUT, [], lambda a: a.update(reason={"kind": "area"}), "can add up"),
        (TEES, [], lambda a: a["reason"]["cells"].pop(), "not a multiple of 8"),
        (TEES, [], lambda a: a["reason"].update(modulus=4), "a multiple of 4"),
        (TETROMINOES, [], lambda a: a["reason"].update(pieces={}), "piece 'T' weighs"),
        (NOOK, [], lambda a: a["reason"]["cells"].append([[0, 0], 1]), "can cover cell [0, 0]"),
        (ISLAND, [], lambda a: a["reason"]["cells"].pop(), "no island"),
        (STRIP, [], lambda a: a["placements"].pop(), "is not covered"),
        (STRIP, [], lambda a: a["placements"].append(a["placements"][0]), "covered twice"),
        (STRIP, [], lambda a: a["placements"][0]["cells"].pop(), "cannot lie as given"),
        (STRIP, [], lambda a: a["placements"][0].update(piece="Q"), "no piece 'Q'"),
        (HEAD_START, ["--hint", 1], lambda a: a["placements"].pop(0), "fixed piece"),
        (TETROMINOES, ["--most"], lambda a: a.update(covered=20), "cover 16 cells, not 20"),
        (TETROMINOES, ["--most"], lambda a: (a["placements"].pop(), a.update(covered=12)), "not the best"),
    ],
)
def test_a_tampered_answer_is_rejected(dovetile, verify, puzzle, flags, tamper, words):
    answer = dovetile("solve", *puzzle, *flags, "--json").json
    tamper(answer)
    outcome = verify(puzzle, answer)
    assert (outcome.code, outcome.json["status"]) == (5, "impossible")
    assert words in outcome.json["message"]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({"reason": {"kind": "exhausted"}}, "has a solution"),
        ({"reason": {"kind": "island", "cells": [[[x % 4, x // 4], 1] for x in range(16)]}}, "can be filled"),
        (
            {
                "hidden": 6,
                "placements": [{"piece": "D", "cells": c} for c in ([[1, 0], [2, 0]], [[0, 1], [0, 2]])],
            },
            "no solution has these pieces there",
        ),
    ],
)
def test_a_false_claim_about_a_solvable_puzzle_is_rejected(verify, answer, words):
    outcome = verify(DOMINOES, answer)
    assert outcome.code == 5
    assert words in outcome.json["message"]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("", "empty"),
        ('{"placements":\n[', "line 2: not valid JSON"),
        ("[]", "a JSON object"),
        ("[" * 500, "nested"),
        ({"status": "stopped"}, "none of them"),
        ({"status": "impossible", "placements": []}, "does not go with"),
        ({"placements": [{}], "reason": {"kind": "area"}}, "has placements and reason"),
        ({"format": 2, "placements": []}, "format 2"),
        ({"solutions": []}, "nothing to check"),
        ({"status": "solved"}, "nothing to check"),
        ({"status": "impossible", "placements": [], "covered": 0}, "nothing to check"),
        ({"reason": {"kind": "area", "cells": [[[0, 0], 1]]}}, "has no cells"),
        ({"reason": {"kind": "area"}, "covered": 3}, "does not go with"),
        ({"placements": [], "proved_best": True}, "goes with covered"),
        ({"placements": [{"piece": "D", "cells": [[0]]}]}, "a square cell is [x, y]"),
        ({"reason": {"kind": "weight"}}, "did you mean 'weights'"),
        ({"reason": {"kind": "weights"}}, "the modulus must be an integer"),
        ({"reason": {"kind": "weights", "modulus": 0, "cells": [[[0, 0], 0.5]]}}, "must be an integer"),
        ({"reason": {"kind": "weights", "modulus": 0, "cells": [[[0, 0], 1]] * 2}}, "two weights"),
    ],
)
def test_a_malformed_answer_is_an_error_that_names_the_file(verify, answer, words):
    outcome = verify(DOMINOES, answer)
    assert outcome.code == 2
    assert "answer.json" in outcome.json["message"]
    assert words in outcome.json["message"]


def test_a_search_that_runs_out_of_time_gives_no_verdict(verify):
    puzzle = ["--pieces", "hexominoes", "--region", "15x14", "--timeout", 0]
    assert verify(puzzle, {"reason": {"kind": "exhausted"}}).json["status"] == "stopped"


@settings(max_examples=250)
@given(oracle.puzzles(), st.data())
def test_the_checker_passes_exactly_the_weights_that_the_rules_allow(board, data):
    weights = st.sampled_from([0, 1, -1, -1, 2])
    kind = data.draw(st.sampled_from(["weights", "weights", "holes", "island", "uncoverable", "area"]))
    modulus = data.draw(st.sampled_from([0, 0, 2, 3]))
    cells = data.draw(st.dictionaries(st.sampled_from(board.region), weights))
    pieces = data.draw(st.dictionaries(st.sampled_from([piece.name for piece in board.pieces]), weights))
    assume(cells or kind not in ("island", "uncoverable"))
    passed = reason_fault(board, Reason(kind, "", modulus, cells, pieces), Budget()) is None
    assert not (passed and oracle.solutions(board))
    if kind == "weights" and not (board.fixed or board.colours or board.max_holes is not None):
        assert passed == weights_hold(board, modulus, cells, pieces)
