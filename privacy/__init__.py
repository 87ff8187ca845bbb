"""Erasure, the retention of leavers, and keeping revoked access revoked through a restore."""
