"""Children gathering for a match: each on their own device, or several on one tablet."""
