"""Turns a ranking into what the user sees: hits, snippets, previews and facets."""
