"""The bottom layer: tools that know nothing of schools or games."""
