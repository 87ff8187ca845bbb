"""Locks between processes, and which version of the tables a database has."""
