"""Getting text from files, and writing files whole."""

from __future__ import annotations

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from dovetile import limits
from dovetile.errors import InputError

Path = str | os.PathLike[str]


def source_name(path: Path) -> str:
    return "standard input" if path == "-" else os.fspath(path)


@contextmanager
def reading(source: str) -> Iterator[None]:
    """Name the source in any ``InputError`` that has none yet."""
    try:
        yield
    except InputError as error:
        error.source = error.source or source
        raise


def read_bytes(path: Path) -> bytes:
    """A file's content; ``-`` is standard input."""
    with reading(source_name(path)):
        try:
            if path == "-":
                return _bounded(sys.stdin.buffer)
            with open(path, "rb") as file:
                return _bounded(file)
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}") from None


def _bounded(file: BinaryIO) -> bytes:
    chunks: list[bytes] = []
    while chunk := file.read(2**20):
        chunks.append(chunk)
        if len(chunks) * 2**20 > limits.FILE_BYTES:
            raise InputError(f"the file is over the limit of {limits.FILE_BYTES // 2**20} MB")
    return b"".join(chunks)


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it, with plain newlines."""
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    if "\0" in text:
        raise InputError("this is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    with reading(source_name(path)):
        return decode(read_bytes(path))


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of ``path`` only once the block has ended well."""
    partial = f"{os.fspath(path)}.{os.getpid()}.partial"
    try:
        with open(partial, "wb") as file:
            yield file
        os.replace(partial, path)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", source=os.fspath(path)) from None
    finally:
        with suppress(OSError):
            os.remove(partial)


def write_whole(path: Path, content: str | bytes) -> None:
    with writing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)
