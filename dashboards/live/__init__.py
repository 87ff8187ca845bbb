"""The live lesson: what each child is doing now, and the teacher's hand on every screen."""
