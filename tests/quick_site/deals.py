import os
from random import Random

from django.apps import AppConfig


class FixedDeals(AppConfig):
    """Every match is shuffled from one seed, so a test meets the same cards and computer each time.

    Set DEAL_SEED to try the tests on other deals.
    """

    name = "tests.quick_site"

    def ready(self):
        from games import services

        services.SystemRandom = lambda: Random(int(os.environ.get("DEAL_SEED", "1")))
