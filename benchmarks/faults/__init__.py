"""Break the site while simulated children play, and check that nothing is lost.

python -m benchmarks.faults [--set-up NAME] [--fault NAME] [--outage SECONDS]

docs/faults.md says what each fault does.
"""
