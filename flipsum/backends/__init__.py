"""The job queue that needs no Redis, and the cache that outlasts a Redis outage."""
