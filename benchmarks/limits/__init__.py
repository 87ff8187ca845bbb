"""Tries each limit at its edge and well past it, under a cap on memory and on processor time.

python -m benchmarks.limits [PATTERN]    only the trials whose names match. Needs Linux.
"""
