"""Drive simulated children through real HTTP, with the analysis running, and print the table.

python -m benchmarks.speed [--only PART] [--classes N] [--seconds N]

It exits with 1 if a target is missed. docs/performance.md has the method.
"""
