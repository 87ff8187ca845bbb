"""A school's settings, but with quick password hashes and a fixed deal."""

from flipsum.settings import *  # noqa: F403
from flipsum.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.quick_site.deals.FixedDeals"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
