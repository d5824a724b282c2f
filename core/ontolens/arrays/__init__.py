"""NumPy building blocks, and the one file format in which arrays are stored."""
