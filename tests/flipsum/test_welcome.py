"""What `flipsum serve` prints for tablets, on machines with various networks and terminals."""

import io
import re
import socket
from types import SimpleNamespace

import click
import pytest
import segno

from flipsum.cli.welcome import welcome

pytestmark = pytest.mark.django_db

URL = "http://192.168.1.9:8000/"
# Whether the upper and the lower half of each character is dark.
HALVES = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}


@pytest.fixture
def printed(monkeypatch, tmp_path):
    monkeypatch.setattr("platform.release", lambda: "6.1.0")
    monkeypatch.delenv("WSL_DISTRO_NAME", raising=False)

    def start(host="0.0.0.0", *, routed="", down="", encoding="utf-8", tty=False, **networks):
        addresses = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in {"lo": "127.0.0.1", **networks}.items()
        }
        states = {name: SimpleNamespace(isup=name != down) for name in addresses}
        monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
        monkeypatch.setattr("psutil.net_if_stats", lambda: states)
        monkeypatch.setattr("flipsum.cli.tablets.LINUX_ROUTES", tmp_path / "route")
        if routed:
            (tmp_path / "route").write_text(f"Iface\tDestination\n{routed}\t00000000\t0101A8C0\n")
        output = io.TextIOWrapper(io.BytesIO(), encoding)
        output.isatty = lambda: tty
        with monkeypatch.context() as patch:
            patch.setattr("sys.stdout", output)
            click.echo(welcome(address=host, port=8000, demo=False), file=output)
        return output.buffer.getvalue().decode(encoding)

    return start


def offered(text):
    return re.findall(r"(?:network open|or else) (\S+)", text)


def modules_of(url):
    return [list(row) for row in segno.make_qr(url).matrix_iter()]


def modules_in(text):
    lines = [line for line in click.unstyle(text).splitlines() if line.startswith(("█", "▀"))]
    return [[HALVES[each][half] for each in line] for line in lines for half in (0, 1)][:-1]


def test_the_code_and_the_set_up_link_hold_the_address_for_tablets(printed):
    text = printed(eth0="192.168.1.9")

    assert offered(text) == [URL]
    assert modules_in(text) == modules_of(URL)
    assert f"{URL}set-up/" in text


@pytest.mark.parametrize(
    ("machine", "order"),
    [
        ({"docker0": "172.17.0.1", "eth0": "10.0.0.2"}, ["10.0.0.2", "172.17.0.1"]),
        ({"eth0": "10.0.0.2", "wlan0": "10.1.0.2", "routed": "wlan0"}, ["10.1.0.2", "10.0.0.2"]),
        ({"wg0": "10.8.0.2", "eth0": "10.0.0.2", "routed": "wg0"}, ["10.0.0.2", "10.8.0.2"]),
        ({"eth0": "169.254.3.4", "wlan0": "10.1.0.2"}, ["10.1.0.2", "169.254.3.4"]),
        ({"eth0": "10.0.0.2", "wlan0": "10.1.0.2", "down": "eth0"}, ["10.1.0.2"]),
        ({"eth0": "10.0.0.2", "wlan0": "10.1.0.2", "host": "10.1.0.2"}, ["10.1.0.2"]),
    ],
)
def test_the_likeliest_address_comes_first(printed, machine, order):
    assert offered(printed(**machine)) == [f"http://{address}:8000/" for address in order]


def test_the_sites_own_address_is_the_only_one_offered(printed, settings):
    settings.SITE_URL = "https://flipsum.example.org"
    text = printed("127.0.0.1", eth0="192.168.1.9")

    assert offered(text) == ["https://flipsum.example.org/"]
    assert modules_in(text) == modules_of("https://flipsum.example.org/")


def test_an_address_that_the_site_would_refuse_is_not_offered(printed, settings):
    settings.ALLOWED_HOSTS = ["192.168.1.9"]

    assert offered(printed(eth0="10.0.0.2", wlan0="192.168.1.9")) == [URL]


@pytest.mark.parametrize(
    ("machine", "advice"),
    [({}, "Found no address"), ({"host": "127.0.0.1", "eth0": "10.0.0.2"}, "--host 0.0.0.0")],
)
def test_it_says_why_tablets_cannot_come(printed, machine, advice):
    text = printed(**machine)

    assert advice in text
    assert (offered(text), modules_in(text)) == ([], [])
    assert "http://127.0.0.1:8000/set-up/" in text


def test_a_terminal_without_blocks_gets_the_code_in_colours(printed):
    text = printed(eth0="192.168.1.9", encoding="latin-1", tty=True)

    rows = [re.findall(r"\x1b\[(40|107)m  ", line) for line in text.splitlines()]
    assert [[int(colour == "40") for colour in row] for row in rows if row] == modules_of(URL)


def test_a_file_without_blocks_gets_the_address_alone(printed):
    text = printed(eth0="192.168.1.9", encoding="ascii")

    assert f"open {URL}\n\nCreate your school" in text


@pytest.fixture
def under_wsl(monkeypatch, tmp_path):
    def simulate(mode, kernel="5.15.167.4-microsoft-standard-WSL2"):
        monkeypatch.setattr("platform.release", lambda: kernel)
        monkeypatch.setenv("PATH", str(tmp_path))
        if mode:
            (tmp_path / "wslinfo").write_text(f"#!/bin/sh\necho {mode}\n")
            (tmp_path / "wslinfo").chmod(0o700)

    return simulate


@pytest.mark.parametrize("mode", ["nat", None])
def test_under_wsl_2_advice_takes_the_place_of_its_private_address(printed, under_wsl, mode):
    under_wsl(mode)

    text = printed(eth0="172.30.98.229")

    assert "172.30.98.229" not in text
    assert "networkingMode=mirrored" in text
    assert "http://127.0.0.1:8000/set-up/" in text


@pytest.mark.parametrize("cure", ["mirrored", "FLIPSUM_URL", "WSL 1"])
def test_a_wsl_that_tablets_can_reach_needs_no_advice(printed, under_wsl, settings, cure):
    if cure == "WSL 1":
        under_wsl(None, kernel="4.4.0-19041-Microsoft")
    else:
        under_wsl("mirrored" if cure == "mirrored" else "nat")
        settings.SITE_URL = URL.rstrip("/") if cure == "FLIPSUM_URL" else ""

    text = printed(eth0="192.168.1.9")

    assert offered(text) == [URL]
    assert "WSL" not in text
