"""Usernames that any keyboard can type, for names in any script."""

import re
import secrets
import unicodedata
from itertools import count

from anyascii import anyascii

from school.models import User

USABLE = re.compile(r"(?=.*[a-z0-9])[a-z0-9_.@+-]{1,150}", re.ASCII | re.IGNORECASE)


class Usernames:
    """Hands out free usernames. It reads the taken ones once, so make one for a whole import."""

    def __init__(self) -> None:
        self._taken = {name.lower() for name in User.objects.values_list("username", flat=True)}

    def for_child(self, name: str, *, wish: str = "") -> str:
        """Such as `chloe482`. It appears in addresses, so it leaves the rest of the name out."""
        return self._take(wish) or self._numbered((_words(name) or ["child"])[0])

    def for_staff(self, name: str, *, wish: str = "") -> str:
        """Such as `maria.lopez`."""
        stem = ".".join(_words(name)[:3]) or "teacher"
        return self._take(wish) or self._take(stem) or self._numbered(stem)

    def _numbered(self, stem: str) -> str:
        # Random rather than counted, which would tell one school how many Chloes another has.
        lowest = (10 ** (2 + tries // 4) for tries in count())
        tried = (self._take(f"{stem}{low + secrets.randbelow(9 * low)}") for low in lowest)
        return next(filter(None, tried))

    def _take(self, username: str) -> str:
        if not USABLE.fullmatch(username) or username.lower() in self._taken:
            return ""
        self._taken.add(username.lower())
        return username


def _words(name: str) -> list[str]:
    latin = anyascii(unicodedata.normalize("NFC", name)).lower()
    return [word[:20] for word in re.findall(r"[a-z]+", re.sub(r"['`]", "", latin))]
