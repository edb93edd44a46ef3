"""Names in any script reach every file as text, or get a notice."""

import json
from xml.etree.ElementTree import parse

import ezdxf
import pytest

import dovetile as dt

NAMES = ["Würfel", "Жук", "漢字", "قطعة", "टुकड़ा", "👩\u200d🔧", "a\xa0b"]


@pytest.fixture
def named(tmp_path):
    def write(names):
        pieces = [{"name": name, "shape": "##"} for name in names]
        (tmp_path / "p.json").write_text(json.dumps({"region": f"2x{len(names)}", "pieces": pieces}))
        return tmp_path / "p.json"

    return write


@pytest.mark.parametrize("style", ["picture", "animated", "sheet", "laser", "laser-pieces"])
def test_svg(dovetile, named, tmp_path, style):
    assert dovetile("solve", named(NAMES), "-o", tmp_path / "x.svg", "--style", style).code == 0
    assert set(NAMES) <= {element.text for element in parse(tmp_path / "x.svg").iter()}


def test_dxf(dovetile, named, tmp_path):
    assert "pick a font" in dovetile("solve", named(NAMES), "-o", tmp_path / "x.dxf").err
    assert set(NAMES) == {text.dxf.text for text in ezdxf.readfile(tmp_path / "x.dxf").query("TEXT")}


@pytest.mark.parametrize("style", ["picture", "sheet"])
def test_a_png_names_the_characters_that_it_lacks(dovetile, named, tmp_path, style):
    unassigned = "\u0378"  # so no font has it
    done = dovetile("solve", named(["A", unassigned]), "-o", tmp_path / "x.png", "--style", style)
    assert done.code == 0 and f"no font here has '{unassigned}'" in done.err
    assert (tmp_path / "x.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("ending", [".toml", ".json", ".xmpuzzle"])
def test_puzzle_files(dovetile, named, tmp_path, ending):
    source = named([*NAMES, "```", " a ", "a\r\nb", "\ufeff", "Ã©", "“q”"])
    assert dovetile("export", source, "-o", tmp_path / f"x{ending}").code == 0
    assert dt.load(tmp_path / f"x{ending}") == dt.load(source)


def test_an_answer_may_spell_accents_apart(dovetile, named, tmp_path):
    answer = {"placements": [{"piece": "Wu\u0308rfel", "cells": [[0, 0], [1, 0]]}]}
    (tmp_path / "a.json").write_text(json.dumps(answer))
    assert dovetile("verify", named(["Würfel"]), tmp_path / "a.json").code == 0
