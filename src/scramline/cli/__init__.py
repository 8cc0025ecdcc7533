"""The shell command. Heavy libraries are imported only by the commands that use them."""

from scramline.cli.main import main

__all__ = ["main"]
