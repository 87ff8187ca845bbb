"""The pages on which staff look after their school, its classes and its people."""
