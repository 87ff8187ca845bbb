import pytest
from django.conf import settings
from django.utils import translation

CODES = [code for code, _name in settings.LANGUAGES]


@pytest.fixture(params=CODES)
def language(request):
    """Each language in turn is the active one."""
    with translation.override(request.param):
        yield request.param


@pytest.fixture(params=[code for code in CODES if code != settings.LANGUAGE_CODE])
def other_language(request):
    return request.param
