"""A Redis cache that play does not depend on."""

import logging
import time
from typing import Any

from django.core.cache.backends import locmem, redis
from redis import RedisError

logger = logging.getLogger(__name__)

REST_SECONDS = 10
_stand_in = locmem.LocMemCache("stand-in", {})
_redis = {"resting_until": 0.0}


def _forgiving(name: str) -> Any:
    def call(self: redis.RedisCache, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= _redis["resting_until"]:
            try:
                return getattr(redis.RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                _redis["resting_until"] = time.monotonic() + REST_SECONDS
                logger.warning("Redis is away, so this process keeps its own cache: %s", error)
        return getattr(_stand_in, name)(*args, **kwargs)

    return call


class RedisCache(redis.RedisCache):
    """While Redis is away, each process uses its own memory."""

    add = _forgiving("add")
    delete = _forgiving("delete")
    get = _forgiving("get")
    incr = _forgiving("incr")
    set = _forgiving("set")
