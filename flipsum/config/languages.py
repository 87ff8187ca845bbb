"""The site's languages are English and those that have a compiled catalogue."""

from pathlib import Path

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language


def offered(folder: Path) -> list[tuple[str, str]]:
    catalogues = sorted(folder.glob("*/LC_MESSAGES/django.mo"))
    codes = ["en", *(to_language(each.parents[1].name) for each in catalogues)]
    return [(code, str(LANG_INFO[code]["name"])) for code in codes]
