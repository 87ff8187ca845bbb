"""Drive simulated children through real HTTP, with the analysis running, and print the table.

python -m benchmarks.speed [--only throughput|api|pages|growth] [--classes N] [--seconds N]

docs/performance.md has the method.
"""
