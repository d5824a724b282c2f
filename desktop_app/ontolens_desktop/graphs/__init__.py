"""Drawing of interpretations and evidence."""
