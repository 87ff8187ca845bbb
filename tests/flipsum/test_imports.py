import subprocess
import sys

import pytest
from django.conf import settings

NAMED = [
    name
    for value in settings.REST_FRAMEWORK.values()
    for name in (value if isinstance(value, list) else [value])
]
OURS = {name.rpartition(".")[0] for name in map(str, NAMED) if name.startswith("flipsum.")}


@pytest.mark.parametrize("module", sorted(OURS))
def test_what_the_api_settings_name_can_be_imported_first(module):
    """Django runs its checks in no fixed order, so any of these may be the first."""
    code = f"import django; django.setup(); import {module}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
