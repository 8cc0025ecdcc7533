"""`scramline serve`: the table, in a browser."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scramline.cli.terminal import say

if TYPE_CHECKING:
    from scramline.table import Table
    from scramline.web.site import Site

BLOCKS = {(0, 0): "█", (1, 0): "▄", (0, 1): "▀", (1, 1): " "}  # by whether the upper and the lower module are dark
WHITE, BLACK = 231, 16  # of the 256 colours, two that themes leave alone


@click.command(epilog="Example: scramline serve lancer-meltdown --lan")
@click.argument("file", required=False)
@click.option("--lan", is_flag=True, help="Let in phones on the same network.")
@click.option("--public-url", metavar="URL", help="The address of your own tunnel or proxy to this server.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="By default 8420, or the next that is free.")
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="Where tables are kept.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
def serve(
    file: str | None, lan: bool, public_url: str | None, port: int | None, data: Path | None, no_browser: bool
) -> None:
    """Open the table in a browser.

    FILE is a scenario file, or the name of an example, to start a new table from.
    """
    import webbrowser
    from contextlib import closing
    from threading import Thread

    from scramline import limits
    from scramline.compcon.packs import data_folder
    from scramline.scenario.file import load
    from scramline.table import Library
    from scramline.web.server import Server, listen
    from scramline.web.site import Site, public_origin

    if data:
        os.environ["SCRAMLINE_DATA"] = str(data.expanduser().resolve())  # content packs are kept there too
    public = public_origin(public_url) if public_url else ""
    scenario = load(file) if file else None
    with closing(Library(data_folder())) as library, listen(port, lan) as listening:
        site = Site(library, listening.getsockname()[1], lan, public)
        table = library.create(scenario, Path(file).stem[: limits.NAME_LENGTH]) if file and scenario else None

        def ready() -> None:
            _greet(site, table)
            if not no_browser:  # in a thread, as some browsers do not return until they are closed
                Thread(target=webbrowser.open, args=[site.gm_link(table)], daemon=True).start()

        Server(site, ready).serve_until_stopped(listening)


def _greet(site: "Site", table: "Table | None") -> None:
    say(f"Scramline is running. Tables are kept in {site.library.folder}. Ctrl-C stops it.")
    say(f"The GM's link, to keep to yourself: {site.gm_link(table)}", bold=True)
    if not site.shared:
        say("To let phones in, start it with --lan.", dim=True)
    elif site.players_url == site.local_url:
        say("This machine is on no network, so phones cannot reach it yet.")
    else:
        site.library.on_new_table = lambda new: _invite(site, new)
        if table := table or _last_played(site):
            _invite(site, table)
        else:
            say("Start a table on the page, and its link for players appears here and there.")


def _last_played(site: "Site") -> "Table | None":
    for listed in site.library.listing():
        if not listed.deleted and not listed.problem:
            return site.library.table(listed.id)
    return None


def _invite(site: "Site", table: "Table") -> None:
    link = site.join_link(table)
    say(f"\nPlayers join {table.name} at {link}", bold=True)
    _print_qr_code(link)


def _print_qr_code(link: str) -> None:
    """Each character is two modules, one above the other.

    The light modules are drawn, which suits a dark terminal with no colour. With colour it suits any terminal.
    """
    import segno

    rows = [list(row) for row in segno.make_qr(link).matrix_iter(border=2)]
    rows.append(rows[0])  # one more row of border, as their number is odd
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        say("".join(BLOCKS[pair] for pair in zip(upper, lower, strict=True)), fg=WHITE, bg=BLACK)
