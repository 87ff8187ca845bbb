"""Keep this version's data folder and interface for the tests. Run by scripts/keep-release."""

import json
import os
import tarfile
import tempfile
import tomllib
from pathlib import Path

import click
import django
from django.core.management import call_command

from tests.site import StockSite
from tests.upgrades import releases
from tests.upgrades.interface import ROOT, SCHEMA, interface

# Enough to show that a later worker takes this version's messages.
QUEUED_JOBS = 2


def pack(folder, archive):
    for job in sorted((folder / "queue").iterdir())[QUEUED_JOBS:]:
        job.unlink()
    with tarfile.open(archive, "w:xz") as packed:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                packed.add(path, path.relative_to(folder), filter=_nobodys)


def _nobodys(member):
    member.uname = member.gname = ""
    member.uid = member.gid = 0
    return member


@click.command()
@click.option("--replace", is_flag=True, help="Only for a version that is not yet released.")
def main(replace):
    """Write tests/upgrades/releases/VERSION/, and docs/openapi.yaml."""
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    release = releases.HERE / "releases" / version
    if release.exists() and not replace:
        raise click.ClickException(f"{version} is kept already. Raise the version first.")
    release.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as made, tempfile.TemporaryDirectory() as copy:
        site = releases.on_sqlite(StockSite(Path(made)))
        releases.succeed(site, "rebuild")  # Any command creates the database.
        known = json.loads(site.shell("from tests.upgrades.filling import main; main()"))
        pack(Path(made, "data"), release / releases.FOLDER)
        opened = releases.site_on(release, Path(copy), known["made_at"], "--only", "web")
        with releases.on_sqlite(opened):
            known["seen"] = releases.observe(opened, known)
    (release / releases.EXPECTED).write_text(as_json(known) + "\n")

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("spectacular", file=SCHEMA)
    (release / releases.INTERFACE).write_text("\n".join(interface()) + "\n")
    click.echo(f"Wrote {release.relative_to(ROOT)}.")


def as_json(value, depth=0):
    """With a line for each match or child, and not one for each number."""
    if not isinstance(value, dict) or depth == 3:
        return json.dumps(value)
    indent = "  " * depth
    lines = (f'{indent}  "{key}": {as_json(part, depth + 1)}' for key, part in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


if __name__ == "__main__":
    main(prog_name="scripts/keep-release")
