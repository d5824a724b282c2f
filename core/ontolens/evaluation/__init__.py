"""Judgments, measures and comparisons of rankers."""
