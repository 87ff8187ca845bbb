"""What `flipsum serve` prints: where the site is, and how to get in."""

import sys
from ipaddress import ip_address
from urllib.parse import urlsplit

import click
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import reverse

from flipsum.cli.tablets import network_addresses, qr_code
from flipsum.cli.windows import is_behind_wsl_nat, wsl_advice
from flipsum.database.locks import database_lock


def welcome(*, address: str, port: int, demo: bool) -> str:
    here = settings.SITE_URL or url_of(own_address(address), port)
    urls = _urls_for_tablets(address, port)
    # Links are opened on other machines, and the cards printed there take their address from them.
    site = urls[0] if urls else here
    ways_in = _demo_sign_ins(site) if demo else _set_up_link(site)
    text = f"Flipsum is starting at {here}/\n{_for_tablets(address, port, urls)}{ways_in}"
    return text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)


def own_address(address: str) -> str:
    """Where this machine reaches a site that listens on `address`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _urls_for_tablets(address: str, port: int) -> list[str]:
    if settings.SITE_URL:
        return [settings.SITE_URL]
    listening = ip_address(address)
    if listening.is_loopback or is_behind_wsl_nat():
        return []
    addresses = network_addresses() if listening.is_unspecified else [address]
    urls = [url_of(each, port) for each in addresses]
    hosts = settings.ALLOWED_HOSTS
    return [url for url in urls if validate_host(split_domain_port(urlsplit(url).netloc)[0], hosts)]


def _for_tablets(address: str, port: int, urls: list[str]) -> str:
    if urls:
        first, *others = urls
        also = "".join(f"or else {other}/\n" for other in others)
        return f"\nTablets on this network open {first}/\n{also}{qr_code(f'{first}/')}"
    if ip_address(address).is_loopback:
        return "Only this machine can reach it. --host 0.0.0.0 lets tablets in.\n"
    if is_behind_wsl_nat():
        return wsl_advice(port)
    return "Found no address for tablets. Join the school's network, or set FLIPSUM_URL.\n"


def _demo_sign_ins(site: str) -> str:
    from dashboards.demo import DemoError, ensure_demo_school

    try:
        with database_lock("demo"):
            sign_ins = ensure_demo_school()
    except DemoError as error:
        raise click.ClickException(str(error)) from error
    lines = "".join(f"  {name:<10}{password}  {note}\n" for name, password, note in sign_ins)
    return (
        f"\nSign in to the demo school, whose children are simulated:\n{lines}{_demo_class(site)}"
    )


def _demo_class(site: str) -> str:
    from school.models import SchoolClass, User

    child = User.objects.filter(username="newcomer", school__is_simulated=True).first()
    school_class = SchoolClass.objects.filter(students=child).first() if child else None
    if child is None or school_class is None:
        return ""
    link = site + reverse("school:names", args=[school_class.code])
    taps = ", ".join([child.name, *(str(picture.label) for picture in child.pictures)])
    return f"\nOr sign in as a child does. Open {link} and tap {taps}.\n"


def _set_up_link(site: str) -> str:
    from school.first_run import setup_code

    code = setup_code()
    if code is None:
        return ""
    link = site + reverse("school:set-up", args=[code])
    return f"\nCreate your school and its first administrator. This link works once:\n  {link}\n"
