"""Schemathesis against the API of a demo school, as a child, a teacher and an administrator.

python -m benchmarks.api_fuzz [EXAMPLES [SEED]]       on SQLite
scripts/services python -m benchmarks.api_fuzz        on PostgreSQL and Redis
"""
