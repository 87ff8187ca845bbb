"""Where tablets find this machine, and that address as a QR code for a terminal."""

import io
import socket
import sys
from ipaddress import IPv4Address
from pathlib import Path

import click
import psutil
import segno

# The usual names of containers' and virtual machines' networks, and of VPNs.
VIRTUAL = (
    *("br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "veth"),
    *("vboxnet", "virbr", "vmnet"),
    *("tailscale", "tap", "tun", "utun", "wg", "zt"),
)
LINUX_ROUTES = Path("/proc/net/route")


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses on networks that are up, with the likeliest first."""
    is_up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    routed = _with_default_route()
    found = {
        address: (name.startswith(VIRTUAL), address.is_link_local, name not in routed)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in is_up
        and each.family == socket.AF_INET
        and not (address := IPv4Address(each.address)).is_loopback
    }
    return [str(address) for address in sorted(found, key=found.__getitem__)]


def _with_default_route() -> set[str]:
    try:
        routes = [line.split() for line in LINUX_ROUTES.read_text().splitlines()]
    except OSError:
        return set()
    return {route[0] for route in routes if route[1:2] == ["00000000"]}


def qr_code(url: str) -> str:
    """Lines for standard output. There are none if it can show neither blocks nor colours."""
    code = segno.make_qr(url)
    blocks = io.StringIO()
    code.terminal(out=blocks, compact=True)
    try:
        blocks.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        if not sys.stdout.isatty():
            return ""
        light, dark = (click.style("  ", bg=colour) for colour in ("bright_white", "black"))
        lines = ["".join(dark if bit else light for bit in row) for row in code.matrix_iter()]
    else:
        # The blocks are the code's light parts, so a light terminal would show its negative.
        lines = [
            click.style(line, fg="bright_white", bg="black")
            for line in blocks.getvalue().splitlines()
        ]
    return "".join(f"{line}\n" for line in lines)
