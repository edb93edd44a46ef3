"""Files and flags as people bring them, through the command line."""

import json
from pathlib import Path

import pytest


@pytest.fixture
def run(dovetile, tmp_path, monkeypatch):
    """Runs a command in which ``f`` stands for a file with this content."""
    monkeypatch.chdir(tmp_path)

    def with_file(command, content=""):
        Path("in.txt").write_bytes(content.encode() if isinstance(content, str) else content)
        return dovetile(*("in.txt" if word == "f" else word for word in command.split()))

    return with_file


@pytest.mark.parametrize(
    ("text", "region", "names"),
    [
        ("red\n##\n#.\n\nblue\n##\n#.\n", "3x2", {"red", "blue"}),
        ("1:\n##\n#.\n\n2:\n##\n#.\n", "3x2", {"1", "2"}),
        ("2 2\nAA\nA\n2 2\nBB\nB\n", "3x2", {"A", "B"}),
        ("##\n#.\n---\n##\n#.\n", "3x2", {"A", "B"}),
        ("0,0 1,0 0,1\n0,0 1,0 1,1\n", "3x2", {"A", "B"}),
        ("LL\nL\n\nLL\nL\n\nII\n", "4x2", {"L", "L-2", "I"}),
    ],
)
def test_lists_of_pieces(run, text, region, names):
    answer = run(f"solve --pieces f --region {region} --json", text).json
    assert (answer["status"], {laid["piece"] for laid in answer["placements"]}) == ("solved", names)


MINUS = "----\n-++-\n----\n"
SOLID = "count --pieces ##/#.//#./..,L3 --region f"


@pytest.mark.parametrize(
    ("command", "text", "total"),
    [
        ("count --pieces L3,L3,I4 --region f --cells=-", MINUS, 4),
        ("count --pieces L3,L3 --region f --cells .", ". . .\n. . .\n", 4),
        ("count --pieces 2*L3 --region ...X/...X --cells .", "", 2),
        ("count --pieces dominoes --reuse --region f --cells Y", "Y,Y,N\nY,Y,N\n", 2),
        ("count --pieces dominoes --reuse --region f --cells yes", "yes,yes,no\nyes,yes,no\n", 2),
        ("count --pieces 2*[(0,0),(1,0),(0,1)] --region f", "[[1 1 1]\n [1 1 1]]\n", 2),
        ("count --pieces 2*J4 --moves turn --region f", "2 4\n####\n####\n", 1),
        ("count --pieces Z4 --moves slide --region ##./.##", "", 1),
        ("count --pieces J4 --moves turn --region #./#./##", "", 0),
        (SOLID, "## / ##\n## / #.\n", 3),
        (SOLID + " --grid cube", "## ##\n## #.\n", 3),
        (SOLID, "Layer 1\n##\n##\nLayer 2\n##\n#.\n", 3),
        ("cover f --count", "1.000000000000000000e+00 0.000000000000000000e+00 0.0e+00\n0 1.0e+00 1\n", 1),
        ("cover f --count", "p xc 3 0\n1 0\n2 3 0\n", 1),
        ("cover f --count", "c colours\np xcc 2 1\n1 3 -1 0\n2 3 -1 0 2 3 -2 0\n", 1),
        ("cover f --count", "3\n1 0 0\n0 1 1\n", 1),
        ("cover f --count", "2 3\n100\n011\n", 1),
        ("cover f --count", "[[1 0 0]\n [0 1 1]]\n", 1),
        ("cover f --count", "m = np.array([[1, 0, 0], [0, 1, 1]])\n", 1),
        ("cover f --count", "a b c\n1 0 0\n0 1 1\n", 1),
        ("cover f --count", "c[0] c[1]\nc[1]\n", 0),
        ("cover f --count", "#1 a\n#1 a\na\na\n#1\n", 3),
        ("cover f --count", "a b\na |3\nb |4\na b |9\n", 2),
    ],
)
def test_counts(run, command, text, total):
    assert run(f"{command} --json", text).json.get("total") == str(total)


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("solve --pieces L3,L3 --region f", ". . .\n. . .\n", "has no cells"),
        ("solve --pieces f --region 3x2", "My pieces\n..\n", "no cells"),
        ("solve --pieces f --region 3x2", "// nothing\n", "no piece is drawn"),
        ("solve --pieces 0*L3 --region 3x2", "", "gives no piece"),
        ("solve --pieces L3 --region 3x2 --cells .", "", "--cells takes"),
        ("solve --pieces L3 --region f --cells o", MINUS, "no cell is drawn as 'o'"),
        ("count --pieces L3,L3,I4 --region f", MINUS, "give --cells=-, and otherwise --cells=+"),
        (SOLID, "## ##\n## #.\n", "layers side by side or one flat row"),
        (
            "count --pieces dominoes --reuse --region f",
            "Y,Y,N\nY,Y,N\n",
            "both be cells, or one could be empty",
        ),
        ("classify f", "0 0 1 0 2 0\n0 0 1 0 2 0 2 1\n", "line 2: there are 2 shapes"),
        ("cover f --count", "a //b\na\n//b\n//b\n", "Knuth's dialect or a comment, as in aaw/cover's"),
        ("cover f --count", "#1 a\n#1 a\na\na\n#1 zz\n", "line 5: unknown item 'zz'"),
        ("cover f --count", "p xc 3 0\n1 0\n2 4 0\n", "line 3: unknown item '4'"),
        ("cover f --limit 2", "a\na\n", "--limit goes with --all"),
        (
            "jigsaw f",
            "My own small puzzle\na b c d\nd c b a\n",
            "line 1: 'My own small puzzle' could be a title",
        ),
        ("jigsaw f", "name,n,e,s,w\nA,0,1,0,0\nB,0,0,0,1\nTotal,0,1,0,1\n", "a piece or the table's totals"),
        ("jigsaw f", "A: 0 1 0\nB: [0, 0, 0, 1]\n", "line 1: a piece has 4 sides"),
        ("classify f", b"\x89\x00\x01\x02\xff\x00\x00", "save it as UTF-8"),
    ],
)
def test_refusals(run, command, text, message):
    outcome = run(command, text)
    assert outcome.code == 2
    assert message in outcome.err


@pytest.mark.parametrize("encoding", ["shift_jis", "gbk", "big5", "euc_jp"])
@pytest.mark.parametrize("text", ["■■■\n□■□\n", "■■\n■■\n", "口口\n口.\n", "＃＃\n＃．\n", "●○\n●●\n"])
def test_symbols_in_other_encodings_are_refused(run, text, encoding):
    for command in ("solve --pieces T4 --region f", "solve --pieces f --region 2x2"):
        assert "as UTF-8" in run(command, text.encode(encoding)).err


def test_windows_1252_is_read(run):
    assert run("solve --pieces T4 --region f", "Größe\n\n×××\n·×·\n".encode("cp1252")).code == 0


@pytest.mark.parametrize(
    ("command", "text", "drawing"),
    [
        ("classify", "0 0 1 0 2 0 2 1\n", "###/..#"),
        ("plane", '{ "-----",\n  "-***-",\n  "---*-"}\n', "***/--*"),
    ],
)
def test_shapes(run, command, text, drawing):
    outcome = run(f"{command} f", text)
    assert (outcome.code, outcome.out) == (0, run(f"{command} {drawing}").out)


@pytest.mark.parametrize(
    ("flags", "text", "rows"),
    [
        ("", "A: FLAT, e1, FLAT, FLAT\nB: [FLAT, FLAT, FLAT, e1]\n", [["A", "B"]]),
        (
            "",
            "FLAT e1 e5 FLAT\nFLAT FLAT e6 e1c\ne5c e3 FLAT FLAT\ne6c FLAT FLAT e3c\n"
            "match pairs: e1-e1c, e3-e3c, e5-e5c, e6-e6c\n",
            [["1", "2"], ["3", "4"]],
        ),
        ("", 'name,north,east,south,west\n"left, tall",0,1,0,0\nright,0,0,0,1\n', [["left, tall", "right"]]),
        ("", '"a: ""b"" #1";0;1;0;0\nright;0;0;0;1\n', [['a: "b" #1', "right"]]),
        ("", "name\tn\te\ts\tw\na, b\t0E+00\t1\t0\t0\nc\t0\t0\t0\t1\n", [["a, b", "c"]]),
        ("--frame none --no-turn --first", "1234\n5462\n", [["1", "2"]]),
        (
            "",
            "Input:\npieces = [L, R]\nL: [FLAT, a, FLAT, FLAT]\nR: [FLAT, FLAT, FLAT, b]\nmatch pairs: a-b\n"
            "Output:\n[[L, R]]\nExplanation: only these two sides match.\n",
            [["L", "R"]],
        ),
    ],
)
def test_jigsaws(run, flags, text, rows):
    found = run(f"jigsaw f --json {flags}", text).json["rows"]
    assert [[laid["piece"] for laid in row] for row in found] == rows


def test_solving_and_counting_agree_on_a_fixed_piece(run):
    text = "size: 2x3\nframe: 1\nfixed: B@1,1,1\nA: 1 1 1 3\nB: 1 1 2 3\nC: 2 1 1 3\nD: 2 1 1 1\n"
    text += "E: 1 3 3 1\nF: 3 1 1 2\n"
    assert run("jigsaw f --json", text).json["status"] == "ambiguous"
    assert run("jigsaw f --json --count", text).json["up_to_rotation"] == "2"


@pytest.mark.parametrize(
    ("command", "text", "notice"),
    [
        ("cover f", "a b\na |3\nb\n", "in.txt: passed over line 2, '|3', as a cost"),
        ("jigsaw f", "From the attic\n0 1 0 0\n0 0 0 1\n", "in.txt: passed over line 1, 'From the attic'"),
        ("solve --pieces I3 --region f", "\nMy board\n###\n", "in.txt: passed over line 2, 'My board'"),
    ],
)
def test_notices(run, command, text, notice):
    outcome = run(command, text)
    assert (outcome.code, outcome.err.count("\n")) == (0, 1)
    assert notice in outcome.err


def test_areas_that_differ_show_what_was_read(run):
    shown = (
        "red (3 cells)   bar (2 cells) x2\n##              ##\n#.\n\nand a board of 6 cells:\n\n###\n###\n"
    )
    text = "red\n##\n#.\n\nbar x2\n##\n"
    assert run("solve --pieces f --region 3x2", text).out.endswith(shown)
    counted = run("count --pieces f --region 3x2", text)
    assert counted.out.startswith("0 solutions")
    assert counted.err.startswith("No solution: ") and counted.err.endswith(shown)
    assert "Read as" not in run("solve --pieces L3 --region 3x2").out


def test_listing_covers(run):
    text = "a b\na\nb\na b\n"
    listed = run("cover f --all --json", text).out.splitlines()
    assert sorted(json.loads(line)["options"] for line in listed) == [[0, 1], [2]]
    assert len(run("cover f --all --limit 1 --json", text).out.splitlines()) == 1
    assert run("cover f --all", "a b\na\n").code == 5
