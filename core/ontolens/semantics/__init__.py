"""What queries and documents mean, in the ontology's terms."""
