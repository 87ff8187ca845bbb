"""What `flipsum serve` prints: where the site is, and how to get in."""

import io
import socket
from ipaddress import ip_address

import click
import psutil
import segno
from django.conf import settings
from django.urls import reverse

from flipsum.locks import database_lock


def welcome(*, address: str, port: int, demo: bool) -> str:
    site = settings.SITE_URL or url_of(own_address(address), port)
    ways_in = _demo_sign_ins(site) if demo else _set_up_link(site)
    return f"Flipsum is starting at {site}/\n{_for_tablets(address, port)}{ways_in}"


def own_address(address: str) -> str:
    """Where this machine reaches a site that listens on `address`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses on networks that are up, with virtual bridges last."""
    states = psutil.net_if_stats()
    found = [
        (
            name.startswith(("docker", "br-", "virbr", "veth", "tun", "utun")),
            ip_address(each.address),
        )
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in states and states[name].isup
    ]
    usable = [pair for pair in found if not (pair[1].is_loopback or pair[1].is_link_local)]
    return [str(address) for _, address in sorted(usable, key=lambda pair: pair[0])]


def _for_tablets(address: str, port: int) -> str:
    listening = ip_address(address)
    addresses = network_addresses() if listening.is_unspecified else [address]
    if settings.SITE_URL or listening.is_loopback or not addresses:
        return ""
    first, *others = (f"{url_of(each, port)}/" for each in addresses)
    code = io.StringIO()
    segno.make_qr(first).terminal(out=code, compact=True, border=2)
    also = "".join(f"or else {other}\n" for other in others)
    return f"\nTablets on this network open {first}\n{also}{code.getvalue()}"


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
