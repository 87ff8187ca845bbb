"""Telling open screens that something has changed. See docs/together.md.

A screen checks in with an ordinary view, which checks access and hands it a ticket to a stream.
The stream carries only counters. The screen fetches what changed through ordinary views too.
"""
