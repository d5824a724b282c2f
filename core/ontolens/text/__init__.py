"""The one analyser for documents, names and queries."""
