"""`scramline` itself: finds the command, and turns the user's mistakes into exit status 2."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from scramline.cli.terminal import printable
from scramline.errors import ScramlineError

# Each command's module and function. Only the one that is run is imported, to start quickly.
COMMANDS = {
    "serve": ("serve", "serve"),
    "run": ("run", "run"),
    "odds": ("odds", "odds"),
    "sim": ("odds", "sim"),
    "fair": ("fair", "fair"),
    "solve": ("solve", "solve"),
    "import": ("importing", "import_files"),
    "npcs": ("npcs", "npcs"),
    "examples": ("run", "examples"),
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name.lower() not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name.lower()]
        command: click.Command = getattr(import_module(f"scramline.cli.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ScramlineError as error:
            click.echo(f"scramline: {printable(str(error))}", err=True)
            ctx.exit(2)


@click.group(cls=LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="scramline", prog_name="scramline")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Run Lancer and Classic Traveller mech fights by the rules, and learn their odds.

    With no command, open the table in a browser.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name in another script must not crash a legacy code page
    if ctx.invoked_subcommand is None:
        ctx.invoke(import_module("scramline.cli.serve").serve)
    elif ctx.invoked_subcommand.lower() != "serve":
        # Most of what a short run makes is the rules themselves. Looking among them for garbage, while they are
        # imported and again at the exit, would take a sixth of its time.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
