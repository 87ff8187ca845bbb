"""Queries that are compiled once, for what runs on every move.

The ORM takes far longer to build a small query than the database takes to answer it.
"""

from common.prepared.arguments import UnsupportedQueryError
from common.prepared.reading import prepared
from common.prepared.writing import insert, update

__all__ = ["UnsupportedQueryError", "insert", "prepared", "update"]
