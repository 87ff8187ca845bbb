"""Erasing people, on request or when a leaver's retention period ends."""
