"""A class of 35 signs in by pictures at the same moment, from one address.

python -m benchmarks.sign_in_rush

Each tablet starts with an empty cache and fetches the files that its pages name, one at a time.
Every fifth child taps the wrong pictures first. The clock stops at the last child's home page.
"""

import os
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import httpx

from benchmarks.site import Site
from flipsum.cli.database import open_database

CHILDREN = 35
MAX_SECONDS = 10


class Pupil(NamedTuple):
    name: str
    page: str
    pictures: list[str]
    slips: bool


def make_class() -> tuple[str, list[Pupil]]:
    open_database()
    from school.models import School, SchoolClass
    from school.people import add_child

    school = School.objects.create(name="Benchmark School", is_simulated=True)
    school_class = SchoolClass.objects.create(school=school, name="Oak", grade=1)
    link = f"/c/{school_class.code}/"
    children = [add_child(school_class=school_class, name=f"Child {n:02}") for n in range(CHILDREN)]
    return link, [
        Pupil(child.name, f"{link}{child.pk}/", child.picture_password.split(), slips=n % 5 == 0)
        for n, child in enumerate(children)
    ]


def sign_in(tablet: httpx.Client, link: str, pupil: Pupil) -> None:
    cached: set[str] = set()

    def load(page: httpx.Response) -> httpx.Response:
        for file in set(re.findall(r'"(/static/[^"]+)"', page.raise_for_status().text)) - cached:
            tablet.get(file).raise_for_status()
            cached.add(file)
        return page

    def tap(pictures: list[str]) -> httpx.Response:
        form = {"pictures": pictures, "csrfmiddlewaretoken": tablet.cookies["csrftoken"]}
        return load(tablet.post(pupil.page, data=form))

    load(tablet.get(link))
    load(tablet.get(pupil.page))
    if pupil.slips:
        tap(pupil.pictures[::-1])
    home = tap(pupil.pictures)
    if home.url.path.startswith(link) or pupil.name not in home.text:
        raise SystemExit(f"{pupil.name} did not get in.")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FLIPSUM_DATA_DIR"] = f"{folder}/data"
        link, pupils = make_class()
        with Site(Path(folder)) as site, ThreadPoolExecutor(CHILDREN) as pool:
            tablets = [
                httpx.Client(
                    base_url=site.local_url, follow_redirects=True, timeout=60, trust_env=False
                )
                for _ in pupils
            ]
            start = time.perf_counter()
            list(pool.map(sign_in, tablets, [link] * CHILDREN, pupils))
            seconds = time.perf_counter() - start
            for tablet in tablets:
                tablet.close()
    print(f"{CHILDREN} children were in after {seconds:.1f} s. The target is {MAX_SECONDS} s.")
    raise SystemExit(int(seconds > MAX_SECONDS))


if __name__ == "__main__":
    main()
