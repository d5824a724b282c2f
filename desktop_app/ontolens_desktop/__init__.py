"""The Ontolens window."""
