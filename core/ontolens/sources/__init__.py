"""Folders and files in, documents out."""
