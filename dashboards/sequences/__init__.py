"""The pages and API for sequences, their assignments and children's progress through them."""
