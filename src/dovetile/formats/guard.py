"""Keeps a command from writing over a file that it reads, or from writing one file twice.

Files are known by device and inode, so no other spelling of a name, and no link, gets past. A command may
name its output before or after it reads its input: whichever comes second is refused.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import IO, Any, NamedTuple

from dovetile.errors import InputError

Identity = tuple[int, int] | str  # a device and an inode; for a file not yet made, its real path


class _Files(NamedTuple):
    """The files of one command, each with the name that the user gave it."""

    inputs: dict[Identity, str]
    outputs: dict[Identity, str]


_files: ContextVar[_Files | None] = ContextVar("files", default=None)


@contextmanager
def one_command() -> Iterator[None]:
    """Within this block, no file may be both read and written."""
    token = _files.set(_Files({}, {}))
    try:
        yield
    finally:
        _files.reset(token)


def reads(file: IO[Any], name: str) -> None:
    """Note that the command reads this open file."""
    files, identity = _files.get(), None
    with suppress(OSError):  # a stream in memory has no descriptor
        identity = _identity(file.fileno())
    if files and identity:
        files.inputs[identity] = name
        if identity in files.outputs:
            raise _overwrites(name, files.outputs[identity])


def writes(name: str) -> None:
    """Note that the command is going to write a file of this name."""
    files = _files.get()
    identity = _identity(name) if os.path.exists(name) else os.path.realpath(name)
    if files and identity:
        if identity in files.inputs:
            raise _overwrites(files.inputs[identity], name)
        if identity in files.outputs:
            raise InputError("two outputs would go to this one file; give them different names", source=name)
        files.outputs[identity] = name


def _identity(file: str | int) -> Identity | None:
    """None for a pipe or a device, which holds nothing to lose."""
    status = os.stat(file)
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _overwrites(read: str, written: str) -> InputError:
    which = "" if read == written else f" ({read})"
    return InputError(f"cannot write it: it is this command's own input{which}", source=written)
