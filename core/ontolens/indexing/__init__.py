"""Brings the index up to date with the sources: scan, read, annotate, commit."""
