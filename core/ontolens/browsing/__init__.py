"""The ontology as a user browses it: a tree in pages, a search by name, and each concept's details."""

from ontolens.browsing.browser import ConceptBrowser, ConceptDetails
from ontolens.browsing.outline import Entry, Page

__all__ = ["ConceptBrowser", "ConceptDetails", "Entry", "Page"]
