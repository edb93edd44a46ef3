from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree

import pytest

import dovetile as dt
from dovetile.jigsaw import EdgePuzzle, cut
from dovetile.render import palette
from dovetile.render.scenes.jigsaw import cutting_scene, scene_of
from dovetile.render.writers.jigsaw_text import text_rows
from tests.jigsaw.boxes import box, kind_of, opposite


def area(loop):
    return sum(x * y2 - x2 * y for (x, y), (x2, y2) in pairwise([*loop, loop[0]])) / 2


def segments(lines):
    return Counter(frozenset(pair) for line in lines for pair in pairwise(line))


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_pieces_interlock_and_each_edge_is_cut_once():
    scene = cutting_scene(cut("5x4", seed=1).rows)
    loops = [tile.loops[0] for tile in scene.tiles]
    assert sum(map(area, loops)) == pytest.approx(20)
    assert not any(tile.outlined for tile in scene.tiles)
    assert segments(scene.lines) == Counter(segments([*loop, loop[0]] for loop in loops).keys())


@pytest.mark.parametrize("label", [1, -1])
def test_a_tab_sticks_out_of_the_piece_that_has_it(label):
    pieces = [dt.JigsawPiece("L", [dt.FLAT, label, dt.FLAT, dt.FLAT])]
    pieces.append(dt.JigsawPiece("R", [dt.FLAT, dt.FLAT, dt.FLAT, -label]))
    for value in (dt.solve_jigsaw(pieces, opposite, kind=kind_of), EdgePuzzle(pieces, fit="opposite")):
        left, right = (area(tile.loops[0]) for tile in scene_of(value).tiles)
        assert (left > 1, right > 1) == (label > 0, label < 0)


def test_labels_that_fit_share_a_colour():
    for puzzle in (cut("2x2").puzzle, EdgePuzzle(box(2, 2), fit="opposite")):
        bands = Counter(tile.colour for tile in scene_of(puzzle.solve(), "labels").tiles if not tile.piece)
        assert bands.pop(palette.BOARD) == 8
        assert list(bands.values()) == [2] * 4


def test_gaps_and_leftovers_are_marked():
    pieces = [*box(3, 2, shuffle=False)[:5], dt.JigsawPiece("<X>&", [7, 8, 9, 10])]
    result = EdgePuzzle(pieces, fit="opposite").solve()
    assert sorted(texts(result._repr_svg_())) == ["1", "2", "3", "4", "5", "<X>&", "?", "left over"]
    assert list(text_rows(result.partial.rows, False)) == ["1 2 3", "4 5 ."]


def test_a_notebook_draws_each_value():
    made = cut("3x2")
    for value in (made, made.puzzle, made.puzzle.solve(), dt.solve_jigsaw(box(3, 2), opposite)):
        assert sorted(texts(value._repr_svg_())) == list("123456")
    assert texts(dt.JigsawPiece("A", [[], [], dt.FLAT, []])._repr_svg_()) == ["A"]


def test_a_terminal_gets_colours_but_no_control_characters():
    rows = dt.solve_jigsaw([dt.JigsawPiece("a\x07", [dt.FLAT] * 4)], opposite)
    (line,) = text_rows(rows, True)
    assert "\x1b[" in line
    assert "a\\x07" in line
