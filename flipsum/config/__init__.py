"""What the settings read from the environment, and how the log is written."""
