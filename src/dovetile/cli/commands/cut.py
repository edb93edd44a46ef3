from __future__ import annotations

import os

import click

from dovetile.cli import report
from dovetile.cli.options import json_option, seed_option
from dovetile.cli.output import Output, output_options
from dovetile.errors import InputError
from dovetile.formats.files import write_whole
from dovetile.formats.jigsaw import jigsaw_text
from dovetile.jigsaw.cutting import cut
from dovetile.jigsaw.puzzle import checked_size
from dovetile.render.jigsaw import MOST_DRAWN, check_drawable, cutting_scene
from dovetile.render.terminal import printable

_MARK = "Made by: dovetile cut"


@click.command("cut")
@click.option("--size", required=True, metavar="WxH", help="Columns and rows of pieces.")
@click.option(
    "--labels", type=click.IntRange(min=1), metavar="K", help="Kinds of join. Default: each its own."
)
@click.option("--puzzle", "file", metavar="FILE", help="Where the puzzle file goes; - is standard output.")
@seed_option
@output_options(endings=[".txt"])
@json_option
def command(
    size: str, labels: int | None, file: str | None, seed: int | None, output: Output | None, as_json: bool
) -> int:
    """Cut a jigsaw: a file of shuffled pieces, and a picture to cut along.

    They are jigsaw-WxH-SEED.txt and .svg, unless -o names one of them; the other then goes beside it.
    """
    width, height = checked_size(size)
    stem = f"jigsaw-{width}x{height}-{seed or 0}" + (f"-{labels}" if labels else "")
    if output and output.ending == ".txt":
        if file:
            raise InputError("-o and --puzzle both name the puzzle file; give -o the picture")
        file, output = output.path, None
    if file == "-" and as_json:
        raise InputError("--json and --puzzle - cannot share standard output")
    if named := (output.path if output else file):
        stem = os.path.splitext(named)[0]
    file = file or _replaceable(stem + ".txt", "--puzzle")
    if not output and file != "-":
        if width * height <= MOST_DRAWN:
            output = Output(_replaceable(stem + ".svg", "-o"), None)
        else:
            report.notice(f"no picture is drawn of more than {MOST_DRAWN:,} pieces")
    if output and os.path.abspath(output.path) == os.path.abspath(file):
        raise InputError("the puzzle file and the picture need different names", source=file)
    if output:
        check_drawable(width * height)

    puzzle, rows = cut((width, height), seed=seed, labels=labels)
    recipe = f"{_MARK} --size {width}x{height} --seed {seed or 0}" + (f" --labels {labels}" if labels else "")
    if output:
        scene = cutting_scene(rows)
        scene.title = recipe
        output.save(scene)
    if file == "-":
        return report.as_lines("solved", jigsaw_text(puzzle, recipe).splitlines())
    write_whole(file, jigsaw_text(puzzle, recipe))
    if as_json:
        return report.as_object("solved", {"puzzle": file, "picture": output and output.path})
    return report.as_lines("solved", [printable(f"wrote {file}" + (f" and {output.path}" if output else ""))])


def _replaceable(path: str, option: str) -> str:
    """A name that the user did not give, provided that it holds nothing but an earlier cut."""
    try:
        with open(path, "rb") as file:
            ours = _MARK.encode() in file.read(1000)
    except OSError:
        return path
    if not ours:
        raise InputError(f"this file is in the way; move it, or name another with {option}", source=path)
    return path
