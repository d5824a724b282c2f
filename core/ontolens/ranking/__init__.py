"""Rankers behind one protocol, and the order that their scores give."""
