"""The parts of `tests.site.Site` that make it quick and repeatable."""
