"""Icons, themes and the demo library."""
