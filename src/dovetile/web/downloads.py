"""Which file the page asks for."""

from dovetile.errors import InputError, quoted
from dovetile.render.products import Settings
from dovetile.web.calls import Call


def request_of(call: Call) -> tuple[str, str | None, Settings]:
    """The file's ending, its style, and its measures in millimetres."""
    lengths = [call.get("measures", dict, {}).get(name) for name in Settings._fields]
    for length in lengths:
        if not isinstance(length, int | float | None):
            raise InputError(f"a length is a number, not {quoted(length)}")
    return call.get("ending", str), call.get("style", str, "") or None, Settings(*lengths)
