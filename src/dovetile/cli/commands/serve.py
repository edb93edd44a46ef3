from importlib.util import find_spec

import click

from dovetile.cli import report, signals
from dovetile.cli.options import json_option
from dovetile.errors import InputError


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Default: 8765, or a free port if that is taken. 0 picks a free one.",
)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@json_option
def command(port: int | None, no_browser: bool) -> int:
    """Open a local page where you can draw a puzzle and watch it solved."""
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise InputError("the page needs starlette and uvicorn, which come with the extra dovetile[web]")
    from dovetile.web.server import PageServer

    server = PageServer(port)
    report.answer("solved", {"url": server.url}, [f"Dovetile is at {server.url}", "Press Ctrl-C to stop."])
    report.flush()
    if not no_browser:
        server.open_browser()
    try:
        server.run()
    except KeyboardInterrupt as interrupt:  # the usual way to stop, so there is nothing to report
        return signals.exit_code(interrupt)
    return 0
