"""Bringing class lists in: `reading` the files, `planning` the changes, `applying` them."""
