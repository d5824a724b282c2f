"""What a library holds."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ontolens.ontology.model import OntologyReport


class SourceRole(StrEnum):
    DOCUMENTS = "documents"
    REFERENCES = "references"


class SourceStatus(NamedTuple):
    path: str
    role: SourceRole
    documents: int
    offline: bool


class Unsearchable(NamedTuple):
    path: str
    reason: str
    """Completes "This file ...", such as "needs a password"."""


@dataclass(frozen=True, slots=True)
class Status:
    name: str
    language: str
    documents: int
    references: int
    concepts: int
    links: int
    """Reference documents that were assigned to a target."""
    unsearchable: tuple[Unsearchable, ...]
    offline: tuple[str, ...]
    sources: tuple[SourceStatus, ...]
    ontologies: tuple[str, ...]
    ontology: OntologyReport
    self_referenced: bool
    """There is no reference source, so the documents serve as each other's references."""
    behind: tuple[str, ...]
    """What has not caught up with the last change, such as "reference links" or "embeddings"."""
    missing_model: str = ""
    """The embedding model, if embeddings are on and it is not on this computer."""
