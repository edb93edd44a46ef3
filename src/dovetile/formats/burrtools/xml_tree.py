"""XML as a small tree, within limits. Entities are refused, never expanded."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from dovetile import limits
from dovetile.errors import InputError, quoted


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    line: int
    children: list[Element]
    texts: list[str]

    def all(self, *tags: str) -> list[Element]:
        """The elements at the end of a path of tags."""
        found = [self]
        for tag in tags:
            found = [child for element in found for child in element.children if child.tag == tag]
        return found

    def fault(self, cause: str) -> InputError:
        return InputError(cause, line=self.line)

    def number(self, name: str, default: int | None = None) -> int:
        """An attribute that holds a whole number."""
        text = self.attributes.get(name, "").strip()
        if not text and default is not None:
            return default
        if not (text.isascii() and text.isdigit() and len(text) <= limits.DIGITS):
            raise self.fault(f"<{self.tag}> needs a whole number as {name}, not {quoted(text)}")
        return int(text)


def parse(text: str, emptying: Collection[str] = ()) -> Element:
    """The root element. Those with a tag in ``emptying`` come without the elements in them."""
    parser = expat.ParserCreate()
    top = Element("", {}, 1, [], [])
    path: list[Element | None] = [top]
    kept = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal kept
        limits.within(len(path), limits.NESTING, "levels of nesting")
        parent, element = path[-1], None
        if parent is not None and parent.tag not in emptying:
            limits.within(kept := kept + 1, limits.XML_ELEMENTS, "XML elements")
            element = Element(tag, attributes, parser.CurrentLineNumber, [], [])
            parent.children.append(element)
        path.append(element)

    def characters(data: str) -> None:
        if path[-1] is not None:
            path[-1].texts.append(data)

    def refuse(*_: object) -> NoReturn:
        raise InputError("the file declares XML entities, which are never expanded")

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: path.pop()
    parser.CharacterDataHandler = characters
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        raise InputError(f"not valid XML: {expat.ErrorString(error.code)}", line=error.lineno) from None
    except InputError as error:
        error.line = parser.CurrentLineNumber
        raise
    return top.children[0]
