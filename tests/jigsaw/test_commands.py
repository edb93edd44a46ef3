import json
from pathlib import Path

import pytest

from dovetile.cli.progress import ProgressBar

EXAMPLES = Path(__file__).parents[2] / "examples" / "jigsaw"
SIX, MACMAHON = EXAMPLES / "six.txt", EXAMPLES / "macmahon.txt"
STRIP = "L: [0, 1, 0, 0]\nA: [0, 1, 0, 1]\nB: [0, 2, 0, 1]\nC: [0, 1, 0, 2]\nR: [0, 0, 0, 3]\nD: [0, 3, 0, 1]"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def jigsaw(dovetile):
    def run(text, *arguments):
        Path("in.txt").write_text(text)
        return dovetile("jigsaw", "in.txt", *arguments)

    return run


def test_upright_input_comes_back_upright(dovetile, jigsaw):
    assert dovetile("jigsaw", SIX) == (0, "A B C\nD E F\n", "")
    rows = [[{"piece": name, "turns": 0} for name in row] for row in ("ABC", "DEF")]
    assert dovetile("jigsaw", SIX, "--json").json == {"status": "solved", "rows": rows}
    assert jigsaw("A: [FLAT, FLAT, FLAT, FLAT]").out == "A\n"
    assert jigsaw("R: [FLAT,FLAT,FLAT,e1c]\nL: [FLAT,e1,FLAT,FLAT]\nmatch pairs: e1-e1c").out == "L R\n"


@pytest.mark.parametrize(("name", "total"), [("tetravex", 1), ("heads-and-tails", 4), ("nine-colours", 2)])
def test_the_examples_with_one_solution(dovetile, name, total):
    assert dovetile("jigsaw", EXAMPLES / f"{name}.txt").code == 0
    counts = dovetile("jigsaw", EXAMPLES / f"{name}.txt", "--count", "--json").json
    assert counts == {"status": "solved", "total": str(total), "up_to_rotation": "1"}


def test_ambiguous_unless_the_first_is_accepted(jigsaw):
    outcome = jigsaw(STRIP, "--json")
    assert (outcome.code, outcome.json["status"]) == (4, "ambiguous")
    assert outcome.json["rows"] != outcome.json["other"]
    assert jigsaw(STRIP, "--first", "--json").json == {"status": "solved", "rows": outcome.json["rows"]}


def test_all_lists_what_count_counts(jigsaw):
    lines = jigsaw(STRIP, "--all", "--json").out.splitlines()
    assert len(set(lines)) == len(lines) == 4
    assert jigsaw(STRIP, "--count").out == "4 in total, 2 up to rotation\n"
    assert jigsaw(STRIP, "--all", "--limit", 3, "--json").out.splitlines() == lines[:3]
    assert json.loads(jigsaw("A: [0, 1, 0, 0]", "--all", "--json").out)["status"] == "impossible"


def test_flags_set_the_rules(jigsaw):
    pair = "A: [1, 2, 3, 4]\nB: [5, 6, -2, 7]"
    rules = ("--fit", "opposite", "--frame", "none", "--size", "2x1")
    assert jigsaw(pair, *rules, "--fix", "A@0,0").out.split()[:2] == ["A", "B^1"]
    assert jigsaw(pair, *rules, "--fix", "A@1,0,2").out.split()[:2] == ["B^3", "A^2"]
    assert jigsaw(pair, *rules, "--no-turn").code == 5


def test_the_spoilt_box(dovetile):
    outcome = dovetile("jigsaw", EXAMPLES / "spoilt-box.txt", "--json")
    partial = outcome.json["partial"]
    assert (outcome.code, outcome.err, outcome.json["reason"]["kind"]) == (5, "", "flats")
    assert (partial["finding"], partial["leftovers"]) == ("misfit", ["T"])
    assert sum(row.count(None) for row in partial["rows"]) == 1
    assert "left over: T" in dovetile("jigsaw", EXAMPLES / "spoilt-box.txt").out


def test_the_wrong_rules_are_pointed_out(dovetile):
    assert "--fit equal --frame flat" in dovetile("jigsaw", MACMAHON, "--frame", "flat").err
    outcome = dovetile("jigsaw", MACMAHON, "--frame", "flat", "--count")
    assert (outcome.code, outcome.out) == (0, "0 in total, 0 up to rotation\n")
    assert "the flats fit no rectangle" in outcome.err


@pytest.mark.parametrize("mode", [(), ("--count",), ("--all",)])
def test_a_time_out_or_ctrl_c_ends_an_endless_search(dovetile, monkeypatch, mode):
    def interrupt(_progress):
        raise KeyboardInterrupt

    dovetile("cut", "--size", "16x16", "--labels", 6, "--puzzle", "hard.txt")
    outcome = dovetile("jigsaw", "hard.txt", *mode, "--timeout", 0.1, "--json")
    assert (outcome.code, outcome.json["status"]) == (3, "stopped")
    monkeypatch.setattr(ProgressBar, "show", staticmethod(interrupt))
    assert dovetile("jigsaw", "hard.txt", *mode).code == 130


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--first", "--count"], "only one of"),
        (["--count", "-o", "x.svg"], "-o draws one assembly"),
        (["--limit", 1], "goes with --all"),
        (["--size", "big"], "such as 6x4"),
        (["--frame", "z"], "no side has the frame's label 'z'"),
        (["--fix", "A"], "NAME@COLUMN,ROW"),
        (["--fix", "A@0,0", "--fix", "B@0,0"], "two pieces are fixed"),
        (["--fix", "A@9,9"], "off every board"),
    ],
)
def test_bad_input(dovetile, arguments, words):
    outcome = dovetile("jigsaw", SIX, *arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert words in outcome.err


@pytest.mark.parametrize("style", ["tabs", "labels", "animated", "laser", "laser-pieces"])
@pytest.mark.parametrize(("name", "code"), [("six", 0), ("spoilt-box", 5)])
def test_every_style_is_drawn(dovetile, style, name, code):
    assert dovetile("jigsaw", EXAMPLES / f"{name}.txt", "-o", "x.svg", "--style", style).code == code
    assert ">F</text>" in Path("x.svg").read_text()


def test_what_is_cut_is_repeatable_and_goes_together(dovetile):
    files = dovetile("cut", "--size", "6x4", "--seed", 3, "--json").json
    assert files == {"status": "solved", "puzzle": "jigsaw-6x4-3.txt", "picture": "jigsaw-6x4-3.svg"}
    assert Path(files["picture"]).read_text().count("</text>") == 24
    text = Path(files["puzzle"]).read_text()
    assert dovetile("cut", "--size", "6x4", "--seed", 3, "--puzzle", "-").out == text
    other = dovetile("cut", "--size", "6x4", "--seed", 4, "--puzzle", "-").out
    assert other.splitlines()[1:] != text.splitlines()[1:]
    rows = dovetile("jigsaw", files["puzzle"], "--size", "6x4", "--json").json["rows"]
    assert list(map(len, rows)) == [6] * 4


def test_cut_replaces_only_its_own_files_unasked(dovetile):
    assert [dovetile("cut", "--size", "2x2", "-o", "a.svg").code for _ in range(2)] == [0, 0]
    Path("a.txt").write_text("my notes")
    assert "in the way" in dovetile("cut", "--size", "2x2", "-o", "a.svg").err
    assert Path("a.txt").read_text() == "my notes"


def test_a_picture_too_large_is_refused_at_once(dovetile):
    assert "over the limit" in dovetile("cut", "--size", "4000x4000", "-o", "a.svg").err
