"""Backing up and restoring.

A backup is a zip of `manifest.json` and one SQLite database, whichever database the site runs on.
So any backup restores to either, and an old one is upgraded by the ordinary migrations.
"""
