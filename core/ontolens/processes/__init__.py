"""Child processes that are safe to start from any script, and a pool that outlives its readers."""
