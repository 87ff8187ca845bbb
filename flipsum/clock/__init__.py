"""Working on a machine whose clock may be wrong: the schedule, jumps, and days of running."""
