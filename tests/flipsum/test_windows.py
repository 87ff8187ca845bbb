import re
import subprocess
import sys

from flipsum.cli import COMMANDS

# Click is imported first, as it would look for Windows's own modules.
AS_ON_WINDOWS = """
import sys, click
sys.modules.update(fcntl=None, resource=None, pwd=None, grp=None)
from flipsum.cli import main
sys.platform = "win32"
for line in sys.argv[1:]:
    try:
        main(line.split())
    except SystemExit as stop:
        print(stop.code)
"""


def test_on_windows_every_command_says_in_one_line_to_use_wsl():
    lines = ["", "--help", "serve --demo", *COMMANDS]

    command = [sys.executable, "-c", AS_ON_WINDOWS, *lines]
    done = subprocess.run(command, capture_output=True, text=True, check=True)

    assert done.stdout.split() == ["1"] * len(lines)
    assert re.fullmatch(rf"(Error: .*wsl --install.*\n){{{len(lines)}}}", done.stderr)
