"""Reads tables as people save them, for rosters and for `flipsum analyse`. Needs no Django."""
