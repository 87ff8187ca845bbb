"""Install Flipsum as a user would, and use its demo. Run by scripts/check-wheel."""

import os
import re
import subprocess
import sys
import tarfile
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch
from zipfile import ZipFile

import click
import httpx

from benchmarks.site import Site
from tests.site import sign_in

ROOT = Path(__file__).parent.parent
PACKAGES = (
    "flipsum",
    "common",
    "school",
    "games",
    "analytics",
    "tutoring",
    "privacy",
    "dashboards",
)
ASSETS = ("templates", "static")
SDIST_FOLDERS = (*PACKAGES, *ASSETS, "deploy", "docs")
SDIST_FILES = {".gitignore", "LICENSE", "PKG-INFO", "README.md", "pyproject.toml"}
PAGES = {"admin": ["/", "/status/"], "teacher": ["/", "/api/v1/docs/"], "newcomer": ["/"]}
# Nothing may lead the installed copy back to the checkout, or to someone's real data.
LEFT_OUT = ("PYTHON", "DJANGO_", "FLIPSUM_", "DATABASE_URL", "REDIS_URL")
ENV = {name: value for name, value in os.environ.items() if not name.startswith(LEFT_OUT)}


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, env=ENV, capture_output=True, text=True, check=False)
    if done.returncode:
        raise click.ClickException(f"{done.stdout}{done.stderr}")
    return done.stdout


def tracked(*folders):
    return set(run("git", "ls-files", "-z", *folders, cwd=ROOT).split("\0")[:-1])


def check_files(what, found, wanted):
    if found != wanted:
        raise click.ClickException(
            f"The {what} lacks {sorted(wanted - found)}, "
            f"and holds {sorted(found - wanted)}, which git does not."
        )


def build(folder):
    """An sdist, and a wheel from that. Each must hold what git holds, and nothing more."""
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder, cwd=ROOT)
    (sdist,) = folder.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    check_files("sdist", names, tracked(*SDIST_FOLDERS) | SDIST_FILES)

    offline = ("--no-deps", "--no-build-isolation", "--no-cache-dir")
    run(sys.executable, "-m", "pip", "wheel", *offline, sdist, cwd=folder)
    (wheel,) = folder.glob("*.whl")
    with ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    check_files("wheel", names, tracked(*PACKAGES) | {f"flipsum/{n}" for n in tracked(*ASSETS)})
    return wheel


def pins(folder):
    """The pinned versions as constraints, so that only what the wheel asks for is installed."""
    pinned = re.findall(r"^\w[^\\\n]*", (ROOT / "requirements/run.txt").read_text(), re.MULTILINE)
    path = folder / "constraints.txt"
    path.write_text("\n".join(pinned))
    return path


def use_demo(site):
    """Open each person's pages and a table, and return the static files that they name."""
    pages = []
    for username, addresses in PAGES.items():
        with sign_in(site.local_url, username, site.password(username)) as browser:
            pages += [browser.get(address).raise_for_status().text for address in addresses]
            if username == "newcomer":
                token = {"X-CSRFToken": browser.cookies["csrftoken"]}
                pages.append(browser.post("/play/", headers=token).raise_for_status().text)
    return set(re.findall(r'"(/static/[^"]+)"', "".join(pages)))


def check_static(site, named):
    """Every style, script, font, picture and clip arrives as it is in the checkout."""
    with httpx.Client(base_url=site.local_url, trust_env=False) as browser:
        for address in named:
            browser.get(address).raise_for_status()
        names = tracked("static")
        for name in names:
            if browser.get(f"/{name}").content != (ROOT / name).read_bytes():
                raise click.ClickException(f"/{name} is not served as it is in the checkout.")
    return len(names)


@click.command()
@click.option(
    "--git",
    is_flag=True,
    help="Install the last commit by its git URL, with the newest dependencies that it allows.",
)
def main(git):
    """Build a wheel, install it with the pinned dependencies, and use its demo."""
    with tempfile.TemporaryDirectory(prefix="flipsum-wheel-") as scratch:
        folder = Path(scratch)
        if git:
            commit = run("git", "rev-parse", "HEAD", cwd=ROOT).strip()
            source = [f"git+{ROOT.as_uri()}@{commit}"]
        else:
            source = [build(folder), "--constraint", pins(folder)]
        run(sys.executable, "-m", "venv", folder / "venv")
        run(folder / "venv/bin/pip", "install", "--no-compile", *source, cwd=folder)
        run(folder / "venv/bin/flipsum", "--version", cwd=folder)

        site = Site(folder, "--demo")
        site.env = {**ENV, "FLIPSUM_DATA_DIR": str(folder / "data")}
        with chdir(folder), patch("sys.executable", str(folder / "venv/bin/python")), site:
            files = check_static(site, use_demo(site))
        if "Traceback" in site.output:
            raise click.ClickException(site.output)
    click.echo(f"Installed, and served the demo's pages and all {files} static files.")


if __name__ == "__main__":
    main(prog_name="scripts/check-wheel")
