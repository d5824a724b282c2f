"""The query language: what a query asks for, and which documents it chooses."""
