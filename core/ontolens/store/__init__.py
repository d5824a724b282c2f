"""The Whoosh index, whose segments are memory-mapped arrays."""
