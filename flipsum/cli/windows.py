"""What to tell someone who runs Flipsum on Windows, or under WSL 2."""

import os
import platform
import subprocess

NOT_SUPPORTED = (
    "Flipsum does not run on Windows itself. "
    "Run `wsl --install` in PowerShell, and install Flipsum in the Linux that it sets up."
)


def is_behind_wsl_nat() -> bool:
    """By default WSL 2 has a private network, whose addresses only Windows itself can reach."""
    kernel = platform.release()
    is_wsl_1 = kernel.endswith("-Microsoft")
    if is_wsl_1 or not ("microsoft" in kernel.lower() or "WSL_DISTRO_NAME" in os.environ):
        return False
    try:
        command = ["wslinfo", "--networking-mode"]
        mode = subprocess.run(command, capture_output=True, timeout=5, check=False).stdout
    except (OSError, subprocess.TimeoutExpired):
        return True  # A WSL that is too old to have the command has no other mode.
    return mode.strip() not in (b"mirrored", b"bridged")


def wsl_advice(port: int) -> str:
    return (
        "\nTablets cannot reach WSL 2's own address. Do one of these, and let port "
        f"{port} through Windows's firewall:\n"
        "  - Put networkingMode=mirrored under [wsl2] in %UserProfile%\\.wslconfig, "
        "and run `wsl --shutdown`.\n"
        "  - Forward the port to WSL with `netsh interface portproxy`, "
        f"and set FLIPSUM_URL=http://WINDOWS-ADDRESS:{port}\n"
    )
