"""Ontology files in, a concept graph and its names out."""
