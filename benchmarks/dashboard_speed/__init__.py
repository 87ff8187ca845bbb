"""How fast a teacher's pages answer after a school year, while the class is playing.

python -m benchmarks.dashboard_speed [--children 35] [--weeks 36] [--requests 20]

The site is a real `flipsum serve` on SQLite, with its worker analysing each move as it comes.
"""
