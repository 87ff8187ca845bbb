"""Drive simulated children through real HTTP, with the analysis running, and print the table.

python -m benchmarks.speed [--only throughput|lesson|growth] [--kolibri VENV] [--keep FOLDER]

docs/performance.md has the method.
"""
