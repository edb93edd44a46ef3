"""What an uploaded file holds. Its name is used for its ending and in messages, and never as a path."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from dovetile.errors import InputError
from dovetile.formats.answers.claims import parse_claim
from dovetile.formats.covers.any_format import parse_cover
from dovetile.formats.drawings import pieces as piece_lists
from dovetile.formats.drawings.masks import PNG_SIGNATURE
from dovetile.formats.drawings.piece_lists import pieces_in
from dovetile.formats.drawings.shapes import as_drawing, parse_cells
from dovetile.formats.files import decode, reading, unpacked
from dovetile.formats.jigsaws.reader import parse_jigsaw
from dovetile.formats.lines import accounting, notices_to
from dovetile.formats.puzzles.any_format import is_xml, parse_puzzle
from dovetile.packing.checked import model_of
from dovetile.packing.claims import claim_fault
from dovetile.web.calls import Call, Json
from dovetile.web.drafts import MOST_CELLS, draft_of, drawable, puzzle_of
from dovetile.web.origins import origin_of
from dovetile.web.photographs import is_photograph

_MOST_PROBLEMS = 50
_PUZZLE = re.compile(r"\A\s*<[?!A-Za-z]|^\s*(\[\[pieces|\"?region\"? *[=:])|\"region\"\s*:", re.MULTILINE)
_COVER_ENDINGS = (".dlx", ".xc", ".xcc", ".mcc")


def upload_of(call: Call) -> tuple[bytes, str]:
    try:
        return b64decode(call.get("data", str), validate=True), call.get("name", str)
    except ValueError:
        raise InputError("the upload is damaged") from None


def readings(call: Call) -> Json:
    """Every way to take the file, the likeliest first. Where there are several, the page asks."""
    upload = _Upload(call)
    found: list[Json] = []
    errors = []
    with reading(upload.name):
        for reader in upload.readers():
            passed: list[str] = []
            try:
                with notices_to(passed.append):
                    made = list(reader())
                found += [each | {"notices": [*each.get("notices", ()), *passed]} for each in made]
            except InputError as error:
                errors.append(error)
        if not found:
            raise errors[0]
    return {"readings": found}


class _Upload:
    def __init__(self, call: Call) -> None:
        self._call = call
        self._data, self.name = upload_of(call)
        path = PurePosixPath(self.name.removesuffix(".gz"))
        self._title, self._ending = path.stem, path.suffix.lower()
        self._text = ""

    def readers(self) -> list[Callable[[], Iterator[Json]]]:
        tab = self._call.get("tab", str)
        drawings = [self.shape] if tab == "plane" else [self.region, self.pieces]
        if is_photograph(self._data):
            raise InputError("this is a photograph; a board or a shape opens from a black-and-white PNG")
        if self._data.startswith(PNG_SIGNATURE):
            return [*drawings]
        self._text = decode(unpacked(self._data))
        if re.match(r'\s*\{\s*"(status|placements|reason|solutions)"', self._text):
            return [self.answer]
        if self._ending in (".toml", ".xmpuzzle") or _PUZZLE.search(self._text):
            return [self.puzzles]
        if self._ending in _COVER_ENDINGS:
            return [self.cover]
        if self._ending == ".json":
            return [self.jigsaw, self.puzzles] if tab == "jigsaw" else [self.puzzles, self.jigsaw]
        if tab == "jigsaw" and self._reads_as(self.jigsaw):
            return [self.jigsaw]
        if re.search(r"^[^#\n]*[:=] *\[", self._text, re.MULTILINE):
            return [self.jigsaw]
        if tab == "plane" and self._reads_as(self.shape):
            return [self.shape]
        return (
            [self.jigsaw, *drawings, self.cover] if tab == "jigsaw" else [*drawings, self.jigsaw, self.cover]
        )

    def _reads_as(self, reader: Callable[[], Iterator[Json]]) -> bool:
        with suppress(InputError):
            return bool(list(reader()))
        return False

    def puzzles(self) -> Iterator[Json]:
        """One for each problem of a BurrTools file that can be read."""
        problems = min(len(re.findall(r"<problem\b", self._text)), _MOST_PROBLEMS) or 1
        errors, xml = [], is_xml(self._text)
        for number in range(1, problems + 1):
            notices: list[str] = []
            try:
                puzzle = parse_puzzle(self._data, self.name, problem=number, notice=notices.append)
            except InputError as error:
                errors.append(error)
                continue
            title = f"{self._title}, problem {number}" if problems > 1 else self._title
            origin = {"origin": origin_of(self._data, self._text, number)} if xml else {}
            yield {"kind": "puzzle", "draft": draft_of(puzzle, title) | origin, "notices": notices}
        if len(errors) == problems:
            raise errors[0]

    def answer(self) -> Iterator[Json]:
        """An answer to the puzzle on the page, if it is right."""
        puzzle = puzzle_of(self._call.part("draft"))
        claim = parse_claim(self._data, self.name, puzzle, self._call.budget.check)
        if fault := claim_fault(puzzle, claim, self._call.budget):
            raise InputError(f"this is no answer to the puzzle on the page: {fault}")
        if not claim.solutions:
            yield {"kind": "reason"}
            return
        kind = "best_cover" if claim.covered is not None else "solution" if claim.hidden is None else "fixed"
        laid = [{"piece": name, "cells": cells} for name, cells, _ in claim.solutions[0]]
        yield {"kind": kind, "placements": laid}

    def region(self) -> Iterator[Json]:
        cells = list(parse_cells(self._data, self.name, self._call.grid))
        drawable(len(cells), MOST_CELLS, "cells")
        yield {"kind": "region", "cells": cells}

    def shape(self) -> Iterator[Json]:
        return (found | {"kind": "shape", "title": self._title} for found in self.region())

    def pieces(self) -> Iterator[Json]:
        grid = self._call.grid
        with accounting(self.name):
            listed = pieces_in(as_drawing(self._data), grid)
        drawable(sum(len(piece.shape) for piece, _ in listed), MOST_CELLS, "cells")
        puzzle = model_of([], piece_lists.named_apart(listed), grid=grid.name)
        yield {"kind": "pieces", "pieces": draft_of(puzzle)["pieces"]}

    def jigsaw(self) -> Iterator[Json]:
        pieces = len(parse_jigsaw(self._text, budget=self._call.budget).pieces)
        yield {"kind": "jigsaw", "text": self._text, "title": self._title, "pieces": pieces}

    def cover(self) -> Iterator[Json]:
        listing = parse_cover(self._data, self.name)
        if not listing.options and self._ending not in _COVER_ENDINGS:
            raise InputError("an exact cover problem has options under its items")  # any line reads as items
        items = len(listing.primary) + len(listing.secondary)
        yield {"kind": "cover", "items": items, "options": len(listing.options)}
