import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dovetile as dt
from dovetile.formats.covers.any_format import parse_cover
from dovetile.formats.covers.text import CoverFile
from dovetile.formats.covers.writer import to_dlx
from tests.formats.samples import RESAVED

EXPECTED = CoverFile(
    {"a": (1, 1), "b": (1, 1), "c": (2, 3)},
    {"x": None, "y": None},
    [
        {"a": None, "c": None, "x": "red"},
        {"b": None, "c": None, "x": "red", "y": None},
        {"c": None, "y": None},
    ],
)
KNUTH = "| a title\na b 2:3|c | x y\na c x:red\n| a remark \\\nb c x:red y\n\nc y\n"
DIALECTS = [
    KNUTH,
    KNUTH.replace(" ", "\t"),
    "# my problem\n" + KNUTH,
    "a b c[2:3]|x y\na c x:red\nb c x:red y\nc y\n",
    "// a title\na b \\\nc[2:3] \\\n| x y // items\na c\\\nx:red\nb c x:red y\n// a remark\nc y\n",
    "< a b c:2;3 > [ x y ]\na c x:red;\nb c\n x:red y; c y;\n",
    "<a b\n c : 2;3>\n[x y]\na c x : red\nb c x:red y\nc y\n",
]
TABLES = [
    "1,0,1\n0,1,0\n",
    "1;0;1\n0;1;0\n",
    "1\t0\t1\n0\t1\t0\n",
    "1 0 1\n0 1 0\n",
    "1, 0, 1,\n0, 1, 0,\n",
    '"1","0","1"\n"0","1","0"\n',
    "1,,1\n,1,\n,,\n",
    "a,b,c\n1,0,1\n0,1,0\n",
    "1,2,3\n1,0,1\n0,1,0\n",
    ",0,1,2\n0,1,0,1\n1,0,1,0\n",
    "option,a,b,c\nfirst,1,0,1\nsecond,0,1,0\n",
    "first,1,0,1\nsecond,0,1,0\n",
    "My table,,\n,,\n# note\na,b,c\nTRUE,FALSE,TRUE\n0.0,1.0,0.0\n",
]


def rows(listing):
    return [[int(item in option) for item in listing.primary] for option in listing.options]


@pytest.mark.parametrize("text", DIALECTS)
def test_the_dialects_agree_however_they_are_saved(text):
    for how, save in RESAVED.items():
        assert parse_cover(save(text), "x") == EXPECTED, how


@pytest.mark.parametrize("text", TABLES)
def test_tables(text):
    for how, save in RESAVED.items():
        assert rows(parse_cover(save(text), "x.csv")) == [[1, 0, 1], [0, 1, 0]], how


@pytest.mark.parametrize("text", TABLES[:9])
def test_a_table_is_known_without_its_ending(text):
    assert rows(parse_cover(text.encode(), "standard input")) == [[1, 0, 1], [0, 1, 0]]


@pytest.mark.parametrize("items", ["0,0 0,1", "0 1", "x[1] x[2]", "# a//b"])
def test_odd_names_are_items(items):
    listing = parse_cover("\n".join([items, *items.split()]).encode(), "x")
    assert listing.primary == dict.fromkeys(items.split(), (1, 1))
    assert rows(listing) == [[1, 0], [0, 1]]


@given(
    st.integers(1, 4).flatmap(
        lambda n: st.lists(st.lists(st.integers(0, 1), min_size=n, max_size=n), min_size=1)
    )
)
def test_any_table_reads_back(table):
    text = "\n".join(",".join(map(str, row)) for row in table)
    assert rows(parse_cover(text.encode(), "x.csv")) == table


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("x", "| note\na b\na\nb z\n", "x, line 4: unknown item 'z'"),
        ("x", "a b\n\na b a\n", "line 3: the item 'a' is repeated"),
        ("x", "< a b >\na;\n\nb\nz;", "line 4: unknown item 'z'"),
        ("x", "a b a\n", "line 1: the item 'a' is named twice"),
        ("x", "a | b | c\n", "second |"),
        ("x", "a | 2|b\n", "only a primary item"),
        ("x", "3:2|a\n", "runs backwards"),
        ("x", "a\na:red\n", "line 2: 'a:red' has a colour"),
        ("x", "| only words\n", "names no items"),
        ("x.csv", "1,0\n1,2\n", "line 2: expected 0 or 1, not '2'"),
        ("x.csv", "1,0\n2,1\n", "line 2: expected 0 or 1, not '2'"),
        ("x.csv", "1,2,0\n1,0,1\n", "line 1: .*names of items, or an option"),
        ("x.csv", "NaN,1,0\n1,0,1\n", "line 1: .*names of items, or an option"),
        ("x.csv", "1,0,1\n1,0\n", "line 2: this row has 2 fields"),
    ],
)
def test_mistakes(name, text, message):
    with pytest.raises(dt.InputError, match=message):
        parse_cover(text.encode(), name)


def test_the_command(dovetile, tmp_path):
    path = tmp_path / "x.dlx"
    path.write_text(KNUTH)
    assert dovetile("cover", path, "--json").json == {"status": "solved", "options": [0, 1]}
    assert dovetile("cover", path).out == "0: a c x:red\n1: b c x:red y\n"
    assert dovetile("cover", path, "--count", "--json").json == {"status": "solved", "total": "1"}
    path.write_text("a b\na\n")
    outcome = dovetile("cover", path)
    assert (outcome.code, outcome.out) == (5, "No solution: no option covers the item 'b'.\n")
    assert dovetile("cover", path, "--count")[:2] == (0, "0 solutions\n")


@settings(max_examples=60)
@given(st.data())
def test_an_exported_puzzle_keeps_its_count(data):
    counts = st.sampled_from([0, 1, 2, (0, 1), (1, 3), "any"])
    shapes = {"0,0": ["#"], "a b|c": ["##"], "L": ["#.", "##"]}
    pieces = [
        dt.Piece(dt.Polyomino(rows), name=name, count=data.draw(counts)) for name, rows in shapes.items()
    ]
    puzzle = dt.Puzzle(
        data.draw(st.sampled_from(["3x2", "2x2", "1x1"])),
        pieces,
        optional=data.draw(st.sampled_from([[], [(0, 0)], "all"])),
        max_holes=data.draw(st.sampled_from([None, 0, 1, 2])),
        fixed=[("0,0", [(0, 0)])] if pieces[0].count and data.draw(st.booleans()) else [],
    )
    read = parse_cover(to_dlx(puzzle).encode(), "x.dlx")
    problem = dt.cover.Problem(
        read.options, primary=read.primary, secondary=read.secondary, counts=read.primary
    )
    assert problem.count() == puzzle.count().total
