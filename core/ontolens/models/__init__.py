"""Vectors that stand for documents: pretrained embeddings, and models trained on the library's own text."""
