"""The limit on how fast one account may move, for pages and the API alike.

Without Redis each web process counts for itself, which spares every move a write to the database.
"""

import time

from django.conf import settings
from django.core.cache import cache
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle
from rest_framework.views import APIView


def within_rate_limit(user_id: object) -> bool:
    """Count one move, and say whether this second still has room for it."""
    key = f"pace:{user_id}:{int(time.time())}"
    if cache.add(key, 1, timeout=5):
        return True
    try:
        return bool(cache.incr(key) <= settings.MOVES_PER_SECOND)
    except ValueError:  # The cache has just dropped the count.
        return True


class MoveThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: APIView) -> bool:
        return within_rate_limit(request.user.pk)

    def wait(self) -> float:
        return 1
