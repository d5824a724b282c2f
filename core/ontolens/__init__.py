"""Search that uses an ontology to work out what a query means."""
