"""What a search returns. All of it is immutable, so it can cross threads, and the window only draws it."""

import datetime
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ontolens.diagram import Diagram, Drawable
from ontolens.explanation import Explanation
from ontolens.options import Filter


class Span(NamedTuple):
    """A stretch of a text, in characters as Python counts them."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Concept:
    iri: str
    label: str
    category: str
    """What sort of thing it is: its class's label, or "class", "topic" or "value"."""
    is_class: bool


@dataclass(frozen=True, slots=True)
class QueryConcept(Concept):
    """A concept recognised in the query."""

    text: str
    """The words as typed."""
    other_senses: tuple[Concept, ...]


@dataclass(frozen=True, slots=True)
class Interpretation(Drawable):
    """One thing that the query could mean."""

    key: str
    """Names it in `SearchOptions.only` and `SearchOptions.ruled_out`."""
    text: str
    probability: float
    """The weight that it had in the ranking."""
    documents: int
    """How many of the hits support it."""


@dataclass(frozen=True, slots=True)
class DocumentInfo:
    id: str
    """The record's `_id`, or else the file's path followed by its place in that file, if any."""
    title: str
    path: str
    """The file that holds it."""
    location: str
    """A short form of the path for display, starting at the source folder."""
    kind: str
    author: str
    date: datetime.date | None


@dataclass(frozen=True, slots=True)
class Hit(DocumentInfo):
    rank: int
    """From 1."""
    snippet: str
    highlights: tuple[Span, ...]
    """Within the snippet."""
    page: str
    """Where the snippet is, such as "page 3". Empty for a format with no pages."""
    relevance: float
    """From 0 to 1 for the semantic rankers. Compare others with `SearchResult.full_relevance`."""
    explanation: Explanation
    """Of `relevance`: a sum whose children are its parts, such as "Relations", "Concepts" and "Words"."""
    relation_score: float | None = None
    concept_score: float | None = None
    evidence: Diagram | None = None
    """The concepts by which this document supports the interpretations."""
    supports: tuple[str, ...] = ()
    """Keys of the interpretations that it supports."""
    importance: float | None = None
    importance_explanation: Explanation | None = None
    """A ratio: its reference documents over the most that any document has."""
    group: int | None = None
    """From 1. Hits past the grouped ones have none."""
    moved: int = 0
    """Places gained (or, if negative, lost) through importance."""
    references: tuple[str, ...] = ()
    copies: tuple[str, ...] = ()
    """Ids of hits with the same text, where `SearchOptions.fold_copies` folded them into this one."""


class NoticeKind(StrEnum):
    EMPTY_QUERY = "empty-query"
    NO_DOCUMENTS = "no-documents"
    NO_ONTOLOGY = "no-ontology"
    NO_CONCEPT = "no-concept"
    NOT_UNDERSTOOD = "not-understood"
    UNKNOWN_WORD = "unknown-word"
    TRY_PLAIN = "try-plain"  # quotes or operators left no hits, and the same words as prose have some
    UNSEARCHABLE = "unsearchable"
    MODEL_MISSING = "model-missing"


class Notice(NamedTuple):
    kind: NoticeKind
    text: str


@dataclass(frozen=True, slots=True)
class SearchResult:
    query: str
    ranker: str
    hits: tuple[Hit, ...] = ()
    total: int = 0
    """All hits, not only those of this page."""
    full_relevance: float = 1.0
    """The relevance that fills a bar."""
    groups: int = 0
    delta: float | None = None
    """The δ that was used, if the ranker has one."""
    concepts: tuple[QueryConcept, ...] = ()
    interpretations: tuple[Interpretation, ...] = ()
    """Likeliest first."""
    more_interpretations: bool = False
    """The search for interpretations stopped at its cap, so others may exist."""
    suggestion: str = ""
    """A corrected query, for "did you mean"."""
    notices: tuple[Notice, ...] = ()
    elapsed_ms: float = 0.0


class Highlight(NamedTuple):
    start: int
    end: int
    concept: Concept | None
    """None for a plain word of the query."""
    in_query: bool
    """False for the document's other concepts."""


@dataclass(frozen=True, slots=True)
class Preview(DocumentInfo):
    """A document's whole text, marked up for a query."""

    text: str
    pages: tuple[tuple[int, str], ...]
    """Where each page starts in the text, and its label."""
    highlights: tuple[Highlight, ...]
    """In order, and not overlapping."""


@dataclass(frozen=True, slots=True)
class FacetValue:
    label: str
    count: int
    filter: Filter


class Completion(NamedTuple):
    concept: Concept
    start: int
    """Where in the typed text its label would go."""


@dataclass(frozen=True, slots=True)
class Reference(DocumentInfo):
    """A reference document that is linked to a hit."""

    opening: str
