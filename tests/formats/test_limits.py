"""Input past a limit is refused before it is given memory, and output is whole or absent."""

import gzip
import struct

import pytest

import dovetile as dt
from dovetile import limits
from dovetile.formats.drawings.shapes import parse_cells
from dovetile.formats.puzzles.any_format import parse_puzzle
from dovetile.formats.writing import write_whole, writing
from dovetile.geometry.grids.square import SQUARE
from tests.processes import capped


def test_a_vast_region_is_refused_under_a_memory_cap(tmp_path):
    ended = capped("export", "--pieces", "dominoes", "--region", "1000000x1000000", "-o", tmp_path / "x.toml")
    assert (ended.returncode, "over the limit" in ended.stderr) == (2, True)


def test_a_gzip_of_gigabytes_is_refused_under_a_memory_cap(tmp_path):
    (tmp_path / "x.xmpuzzle").write_bytes(gzip.compress(b" " * 2**22) * 1024)
    ended = capped("export", tmp_path / "x.xmpuzzle", "-o", tmp_path / "x.toml")
    assert (ended.returncode, "unpacks to over the limit" in ended.stderr) == (2, True)


def test_a_large_file_is_not_read(tmp_path):
    with open(tmp_path / "x.toml", "wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(dt.InputError, match="over the limit"):
        dt.load(tmp_path / "x.toml")


@pytest.mark.parametrize(
    "text",
    [
        "region = " + "[" * 5000,
        '{"region": ' + "[" * 5000 + "]" * 5000 + "}",
        "a" + ".a" * 5000 + " = 1",
        "max_holes = " + "9" * 5000,
    ],
    ids=["toml", "json", "dotted key", "digits"],
)
def test_depth_and_digits(text):
    with pytest.raises(dt.InputError, match="the limit of"):
        parse_puzzle(text.encode(), "x")


def test_a_mask_is_judged_by_its_header():
    with pytest.raises(dt.InputError, match="pixels is over the limit"):
        parse_cells(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 10**5, 10**5), "x.png", SQUARE)


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    write_whole(tmp_path / "x.svg", b"old")
    with pytest.raises(KeyboardInterrupt), writing(tmp_path / "x.svg") as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("x.svg", "old")]
