"""Data folders of a given size, and signing in to them."""

import shutil
from math import ceil, inf
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.test import Client

from analytics.services import update_outdated
from benchmarks.history import copy_class, make_class
from benchmarks.site import Site
from games.models import Move
from school.models import User

CLASS_SIZE = 30
WEEKS = 36
DATABASE = "data/flipsum.sqlite3"


def use(folder: Path) -> None:
    """Turn this process's own queries to the database of another site."""
    connection.close()
    connection.settings_dict["NAME"] = folder / DATABASE


def one_class(folder: Path) -> Path:
    """The migrated database in `folder` gets one class with its year, unless it has that."""
    use(folder)
    if not User.objects.exists():
        make_class(CLASS_SIZE, WEEKS)
    # A kept folder may be from other code, and the site would analyse it again during the lesson.
    update_outdated(seconds=inf)
    connection.close()
    return folder


def school_of(source: Path, *, classes: int = 1, moves: int = 0) -> Site:
    """A site with enough copies of the class in `source`. This process then uses its database."""
    use(source)
    classes = max(classes, ceil(moves / Move.objects.count()))
    folder = source.with_name(f"{classes}-classes")
    connection.close()
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("*.msg"))
    use(folder)
    copy_class(classes - 1)
    connection.close()
    return site_in(folder)


def site_in(folder: Path) -> Site:
    return Site(folder, env={"FLIPSUM_SECRET_KEY": settings.SECRET_KEY})


def cookies_of(user: User) -> dict[str, str]:
    browser = Client()
    browser.force_login(user)
    return {"sessionid": browser.cookies["sessionid"].value}
