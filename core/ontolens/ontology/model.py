"""What an ontology says, whichever syntax it came in."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray


class Kind(IntEnum):
    INDIVIDUAL = 0
    CLASS = 1
    TOPIC = 2  # a SKOS concept
    VALUE = 3  # a short literal, such as a year or a part number


@dataclass(frozen=True, slots=True)
class Relation:
    """A property, folded together with its inverse."""

    iri: str
    label: str
    """Reads from subject to object: "directed by"."""
    names: tuple[str, ...]
    """Every name of the property and of its inverse, the label included."""
    inverse_label: str = ""
    """Reads from object to subject, where the ontology names an inverse."""
    symmetric: bool = False


@dataclass(frozen=True, slots=True)
class OntologyReport:
    """What was loaded, for the user to check against what they expected."""

    files: tuple[str, ...] = ()
    """Every file that was read, local imports included."""
    concepts: int = 0
    relations: int = 0
    edges: int = 0
    names: int = 0
    languages: tuple[str, ...] = ()
    missing_imports: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Ontology:
    """Concepts are numbered from 0 in order of IRI, and the arrays hold no row twice."""

    iris: list[str]
    labels: list[str]
    """The name to show for each concept."""
    kinds: NDArray[np.uint8]
    names: list[str]
    """Every name of every concept, labels included."""
    named: NDArray[np.int32]
    """The concept that each of `names` belongs to."""
    relations: list[Relation]
    edges: NDArray[np.int32]
    """Rows of (subject, relation, object). A symmetric relation has each pair once."""
    class_edges: NDArray[np.int32]
    """Rows of (domain, relation, range)."""
    parents: NDArray[np.int32]
    """Rows of (concept, its class or broader concept). They may form cycles."""
    report: OntologyReport
