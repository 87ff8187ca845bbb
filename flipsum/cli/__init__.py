"""The `flipsum` command. Each subcommand is the `command` of the module named after it."""

from importlib import import_module

import click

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
