import random
import sqlite3
from contextlib import closing, suppress

import pytest

import dovetile as dt
from dovetile import jobs
from dovetile.jobs.checkpoints import schema as records
from dovetile.jobs.checkpoints.checkpoint import Checkpoint
from dovetile.jobs.ledger import Ledger
from tests.jobs.problems import PENTOMINOES, boxed, macmahon, queens, triple
from tests.jobs.samples import stored

STORED = {
    "soma-1": (lambda file: triple(jobs.count(boxed("soma", "3x3x3"), checkpoint=file)), (11520, 480, 240)),
    "dominoes-1": (
        lambda file: triple(jobs.count(boxed("dominoes", "6x6", count="any"), checkpoint=file))[::2],
        (6728, 930),
    ),
    "queens-1": (lambda file: jobs.count(queens(8), checkpoint=file), 92),
    "macmahon-1": (lambda file: jobs.count(macmahon(), checkpoint=file).total, 106624),
    "census-1": (
        lambda file: jobs.census(8, heesch=True, checkpoint=file).heesch,
        {"hc": {0: 6, 1: 14}, "hh": {1: 19, 2: 1}},  # Craig Kaplan's Heesch data
    ),
}


@pytest.mark.parametrize("name", STORED)
def test_a_stored_checkpoint_is_finished(file, name):
    finish, expected = STORED[name]
    file.write_bytes(stored(name))
    before = jobs.status(file)
    assert before.partial and 0 < before.fraction < 1
    assert finish(file) == expected
    after = jobs.status(file)
    assert (after.partial, after.parts_done) == (False, before.parts)


@pytest.fixture
def begun(file):
    """An unfinished count of the eight queens."""
    file.write_bytes(stored("queens-1"))
    return file


def refused(file, cause, problem=None):
    before = file.read_bytes()
    with pytest.raises(dt.InputError, match=cause) as caught:
        jobs.count(problem or queens(8), checkpoint=file)
    assert str(file) in str(caught.value)
    assert file.read_bytes() == before


def change(file, statement):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(statement)


def test_status_marks_a_partial_count(dovetile, file):
    file.write_bytes(stored("soma-1"))
    found = dovetile("status", file, "--json").json
    assert (found["partial"], found["running"], list(found["counts"])) == (True, False, ["total"])
    assert 0 < int(found["counts"]["total"]) < 11520
    assert "Partial count" in dovetile("status", file).out


def test_another_problem_is_refused(begun):
    refused(begun, "another problem, the exact covers by 64 options", queens(9))


def test_all_that_bears_on_a_count_is_in_the_fingerprint(file):
    def puzzle(region="4x2", name="D", count="any", moves="flip", colours=None, **keys):
        piece = dt.Piece(dt.Polyomino(["##"]), name=name, count=count, moves=moves, colours={(0, 0): "red"})
        return dt.Puzzle(region, [piece], colours=colours, **keys)

    total = jobs.count(puzzle(), checkpoint=file).total
    assert jobs.count(puzzle(name="renamed", labels={"a": (0, 0)}), checkpoint=file).total == total
    for keys in (
        {"region": "2x4"},
        {"count": 4},
        {"moves": "slide"},
        {"optional": "all"},
        {"max_holes": 1},
        {"colours": {(0, 0): "blue"}},
        {"fits": [("red", "blue")]},
        {"fixed": [("D", [(0, 0), (1, 0)])]},
    ):
        refused(file, "another problem", puzzle(**keys))
    with pytest.raises(dt.InputError, match="another problem"):
        jobs.count(puzzle(), checkpoint=file, total_only=True)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("""UPDATE parts SET tally = '{"0":"7"}' WHERE number = 3""", "damaged .part 3 fails its checksum"),
        ("UPDATE parts SET rest = '[]'", "damaged .part . fails"),
        ("DELETE FROM parts WHERE number = (SELECT max(number) FROM parts)", "damaged .its parts are not"),
        ("UPDATE run SET job = replace(job, '[1,1]', '[1,2]')", "damaged .its record of the problem"),
        ("DROP TABLE parts", "damaged .no such table"),
        ("PRAGMA user_version = 2", "format 2, which needs a later version"),
        ("PRAGMA application_id = 0", "not a Dovetile checkpoint"),
    ],
)
def test_a_changed_checkpoint_is_refused(begun, statement, cause):
    change(begun, statement)
    refused(begun, cause)


@pytest.mark.parametrize("length", [20, 100, 4096, -1000])
def test_a_checkpoint_cut_short_is_refused(begun, length):
    begun.write_bytes(begun.read_bytes()[:length])
    refused(begun, "damaged")


def test_sound_checksums_over_nonsense_are_refused(begun):
    head, entries = records.read(str(begun))
    head = records.Head.new(head.kind, head.title, head.problem, "{}", entries)
    begun.write_bytes(records.new_file(head, entries))
    refused(begun, "makes no sense")


def test_a_changed_byte_is_refused_or_harmless(begun):
    data, expected, rng = begun.read_bytes(), jobs.status(begun), random.Random(0)
    places = [place for place, byte in enumerate(data) if byte]
    harmless = 0
    for place in [*range(120), *rng.sample(places, 200)]:
        begun.write_bytes(data[:place] + bytes([data[place] ^ 1 << rng.randrange(8)]) + data[place + 1 :])
        with suppress(dt.InputError):
            assert jobs.status(begun).counts == expected.counts
            harmless += 1
    assert harmless < 160


def test_a_puzzle_given_as_the_checkpoint_is_left_alone(dovetile, file):
    file.write_text('region = "2x2"')
    outcome = dovetile("count", *PENTOMINOES, "--checkpoint", file)
    assert outcome.code == 2 and "not a Dovetile checkpoint" in outcome.err
    assert file.read_text() == 'region = "2x2"'


def test_an_empty_file_is_a_new_checkpoint(file):
    file.touch()
    assert jobs.count(queens(6), checkpoint=file) == 4


def test_one_in_use_is_refused_under_any_name(begun):
    (link := begun.with_name("link")).symlink_to(begun)
    with Checkpoint(begun):
        refused(link, "in use by another run")
        assert jobs.status(begun).running
    assert jobs.count(queens(8), checkpoint=link) == 92


def test_a_checkpoint_changed_under_a_run_is_not_written_over(begun, monkeypatch):
    record = Ledger.record

    def meddling(ledger, outcome):
        change(begun, "CREATE TABLE IF NOT EXISTS notes (text)")
        record(ledger, outcome)

    monkeypatch.setattr(Ledger, "record", meddling)
    with pytest.raises(dt.DovetileError, match="another program has changed it"):
        jobs.count(queens(8), checkpoint=begun)
