"""Redis caches that reuse their connections."""

import logging
import time
from functools import cached_property
from typing import Any

from django.core.cache.backends import locmem, redis
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 10
_clients: dict[tuple[str, ...], redis.RedisCacheClient] = {}
_fallback = locmem.LocMemCache("fallback", {})
_outage = {"retry_at": 0.0}


class PooledRedisCache(redis.RedisCache):
    """Django makes a cache object for each request, and each would have a pool of its own."""

    _servers: list[str]
    _options: dict[str, Any]

    @cached_property
    def _cache(self) -> redis.RedisCacheClient:
        key = tuple(self._servers)
        if key not in _clients:
            _clients.setdefault(key, redis.RedisCacheClient(self._servers, **self._options))
        return _clients[key]


def _with_fallback(name: str) -> Any:
    def call(self: PooledRedisCache, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= _outage["retry_at"]:
            try:
                return getattr(PooledRedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                _outage["retry_at"] = time.monotonic() + RETRY_SECONDS
                logger.warning("Redis is unreachable, so a local cache is used: %s", error)
        return getattr(_fallback, name)(*args, **kwargs)

    return call


class RedisCache(PooledRedisCache):
    """While Redis is unreachable, each process uses its own memory, so that play goes on."""

    add = _with_fallback("add")
    delete = _with_fallback("delete")
    get = _with_fallback("get")
    incr = _with_fallback("incr")
    set = _with_fallback("set")
