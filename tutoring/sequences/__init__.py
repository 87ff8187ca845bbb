"""Sequences of games: making them, assigning them, and each child's way through them."""
