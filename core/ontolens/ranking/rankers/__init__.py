"""One module for each ranker."""
