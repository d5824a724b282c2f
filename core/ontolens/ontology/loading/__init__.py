"""From ontology files in any syntax to one `Ontology`, without touching the network.

`readers` turn each syntax into rows of one `TripleTable`, and `extraction` decides what they mean.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ontolens.errors import OntologyError
from ontolens.ontology.loading.extraction import extract
from ontolens.ontology.loading.imports import read_with_imports
from ontolens.ontology.loading.triples import TripleTable
from ontolens.ontology.model import Ontology

if TYPE_CHECKING:
    import rdflib

__all__ = ["load_ontology", "save_graph"]


def load_ontology(paths: Sequence[Path], language: str = "en") -> Ontology:
    """Merge the files and their local imports. `language` picks the labels to show.

    Raises `OntologyError` if a file can't be read whole, or if there is no concept.
    """
    if not paths:
        raise OntologyError("No ontology file was given.")
    table = TripleTable()
    files, missing = read_with_imports(paths, table)
    ontology = extract(table.finish(), language)
    if not ontology.iris:
        remedy = (
            f"It imports {', '.join(missing)}: put a copy of each in the same folder."
            if missing
            else "Choose a file that has classes, SKOS concepts or individuals with IRIs."
        )
        raise OntologyError(f"{', '.join(path.name for path in paths)}: no concept was found. {remedy}")
    report = replace(ontology.report, files=tuple(map(str, files)), missing_imports=tuple(missing))
    return replace(ontology, report=report)


def save_graph(graph: "rdflib.Graph", path: Path) -> None:
    """Write a graph, or all the graphs of a dataset, to a file that `load_ontology` reads."""
    try:
        with path.open("wb") as file:
            graph.serialize(file, format="nquads" if graph.context_aware else "nt", encoding="utf-8")
    except Exception as error:  # rdflib raises a bare Exception for an IRI that it can't write
        raise OntologyError(f"The graph can't be saved as {path.name}: {error}") from error
