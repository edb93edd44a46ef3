import json

import pytest
from hypothesis import given

import dovetile as dt
from dovetile.formats.puzzles.any_format import parse_puzzle, puzzle_bytes
from tests.formats.samples import RESAVED, puzzles

TOML = '''format = 1
grid = "square"
region = "4x3"
optional = [[0, 0]]
moves = "flip"

[[pieces]]
set = "trominoes"

[[pieces]]
name = "O"
shape = """
##.
.##
"""
count = [0, 1]
moves = "turn"
'''
JSON = json.dumps(
    {
        "region": "4x3",
        "optional": [[0, 0]],
        "pieces": [
            {"set": "trominoes"},
            {"name": "O", "shape": "##.\n.##", "count": [0, 1], "moves": "turn"},
        ],
    },
    indent=1,
)
EXPECTED = dt.Puzzle(
    "4x3",
    [
        dt.Piece(dt.Polyomino(["###"]), name="I"),
        dt.Piece(dt.Polyomino(["#.", "##"]), name="L"),
        dt.Piece(dt.Polyomino(["##.", ".##"]), name="O", count=(0, 1), moves="turn"),
    ],
    optional=[(0, 0)],
)


def read(text):
    return parse_puzzle(text.encode(), "p.toml")


def names(text):
    return [piece.name for piece in read(text).pieces]


@pytest.mark.parametrize("how", RESAVED)
@pytest.mark.parametrize("text", [TOML, JSON], ids=["toml", "json"])
def test_resaved_files(tmp_path, text, how):
    (tmp_path / "puzzle").write_bytes(RESAVED[how](text))
    assert dt.load(tmp_path / "puzzle") == EXPECTED


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("region", "Region"),
        ("[[pieces]]", "[[PIECES]]"),
        ("trominoes", "Trominoes"),
        ('"square"', '"Square"'),
        ('"turn"', '"TURN"'),
        ("4x3", "4 x 3"),
        (" = ", "\xa0=\xa0"),
        ("4x3", "4×3"),
        ("#", "■"),
        ("##.\n.##", "\t##.\n\t.##"),
        ("##.\n.##", "# the skew piece\nX X .\n. X X"),
        ('"""\n##.\n.##\n"""', '["##.", ".##"]'),
        ('"""\n##.\n.##\n"""', '"##./.##"'),
        ('"""\n##.\n.##\n"""', "[[5, 5], [6, 5], [6, 6], [7, 6]]"),
        ("[[0, 0]]", '"#.../..../...."'),
        ("format = 1\n", "# A comment = [[[\n"),
    ],
)
def test_other_spellings(old, new):
    assert read(TOML.replace(old, new)) == EXPECTED


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("region", "regoin", "line 3: unknown key 'regoin'; did you mean 'region'"),
        ("count", "cuont", "line 16: unknown key 'cuont'; did you mean 'count'"),
        ("trominoes", "trominos", "line 8: unknown set 'trominos'; did you mean 'trominoes'"),
        ('"turn"', '"trun"', "line 17: unknown moves 'trun'; did you mean 'turn'"),
        ('"square"', '"sqare"', "line 2: unknown grid"),
        ("format = 1", "format = 2\nnews = 1", "line 1: the file has format 2"),
        ("[[0, 0]]", "[[9, 0]]", "line 4: optional cell [9, 0] is not in the region"),
        ("[[0, 0]]", '"al"', 'line 4: expected a list of cells, a drawing or "all"'),
        ("[0, 1]", "[2, 1]", "line 16: the count of piece 'O' runs backwards"),
        ("[0, 1]", "true", "line 16: the count"),
        ('"4x3"', '"4x"', "line 3: '4x' is not a size"),
        ('"4x3"', '"board.txt"', "line 3: 'board.txt' names a file"),
        ('"4x3"', "4", "line 3: expected a size"),
        ('"4x3"', "4x3", "line 3: not valid TOML"),
        ('"4x3"', "“4x3”", "curly quotes"),
        (".##\n", "\t##\n", "line 14: this tab"),
        ('moves = "turn"', 'optional = "all"', "line 17: 'optional' belongs to the puzzle"),
        ('moves = "flip"', 'Grid = "hex"', "given twice"),
        ('set = "trominoes"', "count = 2", "line 7: each entry"),
        (
            'set = "trominoes"',
            'set = "soma"',
            "line 8: a shape of the cube grid cannot lie on the square grid",
        ),
        ('set = "trominoes"', 'name = "O"\nshape = "#"', "two pieces are named 'O'"),
        ('region = "4x3"', "", "no 'region'"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, message):
    with pytest.raises(dt.InputError) as caught:
        read(TOML.replace(old, new))
    assert str(caught.value).startswith("p.toml")
    assert message in str(caught.value)


def test_json_mistakes_have_lines_too():
    text = JSON.replace("count", "cuont")
    line = text[: text.index("cuont")].count("\n") + 1
    with pytest.raises(dt.InputError, match=f"line {line}: unknown key"):
        read(text)
    with pytest.raises(dt.InputError, match="'region' is given twice"):
        read('{"region": "2x2", "region": "3x3", "pieces": []}')


def test_clashing_members_of_sets_gain_their_size():
    found = names('region = "1x1"\npieces = ["trominoes", "tetrominoes", {name = "O", shape = "#"}]')
    assert found == ["I3", "L3", "I4", "O4", "T", "S", "L4", "O"]
    assert names('region = "1x1"\npieces = "dominoes, dominoes"') == ["D", "D-2"]


def test_count_and_moves_apply_to_each_piece_of_a_set():
    puzzle = read('region = "2x2x2"\n[[pieces]]\nset = "tetrominoes"\ncount = "any"\nmoves = "slide"')
    assert puzzle.region.grid.name == "cube"
    assert {(piece.count, piece.moves) for piece in puzzle.pieces} == {("any", "slide")}
    assert {piece.moves for piece in read('region = "1x1"\npieces = "one-sided-tetrominoes"').pieces} == {
        "turn"
    }


def test_a_drawing_with_a_letter_a_piece():
    puzzle = read('region = "3x2"\n[[pieces]]\ndrawing = """\nMy pieces\n\nAAb\nAbb\n"""')
    shapes = {piece.name: piece.shape for piece in puzzle.pieces}
    assert shapes == {"A": dt.Polyomino(["##", "#."]), "b": dt.Polyomino([".#", "##"])}


@pytest.mark.parametrize(
    "fixed",
    ['"###/L##/LL#"', '".../L../LL."', '"#--/L--/LL-"', '[{piece = "L", cells = [[0, 1], [0, 2], [1, 2]]}]'],
)
def test_fixed_pieces(fixed):
    (laid,) = read(f'region = "3x3"\npieces = "trominoes"\nfixed = {fixed}').fixed
    assert (laid.name, set(laid.cells)) == ("L", {(0, 1), (0, 2), (1, 2)})


def test_fixed_pieces_with_long_names_and_copies():
    text = 'region = "3x3"\npieces = [{name = "D2", shape = "##", count = "any"}]\nfixed = """\n%s"""'
    puzzle = read(text % "D2 D2 .\n.  .  .\n.  D2 D2\n")
    assert [laid.cells for laid in puzzle.fixed] == [((0, 0), (1, 0)), ((1, 2), (2, 2))]
    with pytest.raises(dt.InputError, match="list copies that touch"):
        read(text % "D2 D2\nD2 D2\n")


def test_no_row_of_an_overlay_is_taken_for_a_title():
    puzzle = read('region = "4x2"\npieces = [{drawing = "c.a.t"}]\nfixed = "cat#/####"')
    assert [laid.name for laid in puzzle.fixed] == ["c", "a", "t"]


def test_an_overlay_lies_on_the_places_of_its_drawing():
    puzzle = read('grid = "triangle"\nregion = "^v^"\npieces = "diamonds"\nfixed = "AA#"')
    assert puzzle.fixed[0].cells == puzzle.region[:2]


def test_colours():
    text = 'region = "2x1"\ncolours = %s\nfits = [["r", "b"]]\n[[pieces]]\nshape = "..##"\ncolours = "..#r"'
    for colours in ['"b#"', "{b = [[0, 0]]}", '{b = "#."}']:
        puzzle = read(text % colours)
        assert (puzzle.colours, puzzle.fits) == ({(0, 0): "b"}, {("r", "b")})
        assert puzzle.pieces[0].colours == {(1, 0): "r"}


def test_a_blank_line_needs_a_grid():
    text = 'region = ["##", "", "##"]\npieces = "dominoes"\n'
    with pytest.raises(dt.InputError, match="an empty row or the start of a layer"):
        read(text)
    assert read(text + 'grid = "cube"').region[-1] == (1, 0, 1)
    assert read(text + 'grid = "square"').region[-1] == (1, 2)


@given(puzzles())
def test_round_trips(puzzle):
    for ending in (".toml", ".json"):
        assert parse_puzzle(puzzle_bytes(puzzle, ending), "p" + ending) == puzzle


@pytest.mark.parametrize("path", [None, 5, b"soma.toml", "so\0ma.toml"])
def test_load_needs_a_path(path):
    with pytest.raises(dt.InputError, match="path of a file"):
        dt.load(path)


@pytest.mark.parametrize("words", ["all.", "All!", "all cells", "none", "(all)"])
def test_words_are_not_taken_for_a_drawing_of_optional_cells(words):
    text = f'region = "9x3"\noptional = "{words}"\npieces = ["L3"]'
    with pytest.raises(dt.InputError, match=r'line 2: expected a list of cells, a drawing or "all"'):
        parse_puzzle(text.encode(), "p.toml")


@pytest.mark.parametrize("pieces", ['["3x1", "3x1"]', '"3x1, 1 × 3"'])
def test_a_size_stands_for_a_piece(pieces):
    puzzle = parse_puzzle(f'region = "3x2"\npieces = {pieces}'.encode(), "p.toml")
    assert [len(piece.shape) for piece in puzzle.pieces] == [3, 3]


def test_cells_far_apart_are_solved_and_drawn(dovetile, tmp_path):
    far = [[-(10**9), 0], [1 - 10**9, 0], [10**9 - 1, 10**9], [10**9, 10**9]]
    (tmp_path / "far.json").write_text(f'{{"region": {far}, "pieces": [{{"shape": "##", "count": 2}}]}}')
    assert dovetile("solve", tmp_path / "far.json", "-o", tmp_path / "far.png").code == 0
    assert (tmp_path / "far.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("ending", "code"), [(".toml", 2), (".xmpuzzle", 2), (".json", 0)])
def test_half_a_character_is_refused_or_reads_back(dovetile, tmp_path, ending, code):
    source, copy = tmp_path / "half.json", tmp_path / f"copy{ending}"
    source.write_text(r'{"region": "2x1", "pieces": [{"name": "\ud83d", "shape": "##"}]}')
    assert dovetile("export", source, "-o", copy).code == code
    assert not copy.exists() if code else dt.load(copy) == dt.load(source)


@pytest.mark.parametrize("comment", ["", "# from my grandfather\n"])
def test_export_says_that_it_drops_comments(dovetile, tmp_path, comment):
    source = tmp_path / "a.toml"
    source.write_text(f'{comment}region = "2x1"\n[[pieces]]\nshape = "##"\n')
    ran = dovetile("export", source, "-o", tmp_path / "b.toml")
    assert ran.code == 0 and ("leaves out the comments" in ran.err) == bool(comment)
