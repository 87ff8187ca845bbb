"""Class codes, which people type, and the long secrets inside links, cards and tokens."""

import hashlib
import secrets
import unicodedata

# No vowels, so no words, and none of the pairs that people confuse: 0 O, 1 I L, 2 Z, 5 S, 8 B.
CODE_LETTERS = "CDFGHJKMNPQRTVWXY34679"
CODE_LENGTH = 7


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def tidy_code(typed: str) -> str:
    """A code as it is stored, whatever case, spaces and hyphens it was typed with."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def new_secret() -> str:
    return secrets.token_hex(16)


def digest(secret: str) -> str:
    # These secrets are long and random, so they need no salt and no slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()
