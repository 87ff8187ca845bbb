"""The `flipsum` command. Each subcommand is the `command` of the module named after it."""

import sys
from importlib import import_module

import click

from flipsum.cli import windows
from flipsum.config.import_path import ignore_current_folder

COMMANDS = [
    "analyse",
    "backup",
    "password",
    "rebuild",
    "replay",
    "restore",
    "roster",
    "school",
    "serve",
    "token",
    "tokens",
]


class LazyGroup(click.Group):
    """Imports only the subcommand that is run, so that `replay` does not wait for pandas."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """The first step of every run, before even `--help` imports a subcommand."""
        if sys.platform == "win32":
            raise click.ClickException(windows.NOT_SUPPORTED)
        ignore_current_folder()
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"flipsum.cli.{cmd_name}").command
        return command


@click.group(cls=LazyGroup)
@click.version_option(package_name="flipsum")
def main() -> None:
    """Number card games for children of four to eight."""
