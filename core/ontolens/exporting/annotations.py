"""The concepts found in documents, and the reference links, as RDF in the schema.org vocabulary."""

import re
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from ontolens.arrays.ops import best_by, distinct, pack, unpack
from ontolens.exporting.files import destination, format_of, write
from ontolens.exporting.markup import writable
from ontolens.library import Library
from ontolens.progress import UNWATCHED, Monitor
from ontolens.searching.documents import info_fields
from ontolens.source_changes import PathLike
from ontolens.store.collection import Collection
from ontolens.store.rows import Row

if TYPE_CHECKING:
    import rdflib

ANNOTATION_FORMATS = {".ttl": "turtle", ".nt": "nt11", ".rdf": "xml", ".jsonld": "json-ld"}
_SURE_SUBJECT = 0.5
_NOT_IN_AN_IRI = re.compile(r'[\x00-\x20<>"{}|\\^`]')


def export_annotations(library: Library, path: PathLike, monitor: Monitor = UNWATCHED) -> int:
    """In the syntax that the suffix names. Returns the number of triples."""
    syntax = ANNOTATION_FORMATS[format_of(path, ANNOTATION_FORMATS)]
    target = destination(library, path)
    graph = annotation_graph(library, monitor)
    monitor.report("Writing RDF")
    data = graph.serialize(format=syntax, encoding="utf-8")
    monitor.check()
    write(target, data)
    return len(graph)


def annotation_graph(library: Library, monitor: Monitor = UNWATCHED) -> "rdflib.Graph":
    from rdflib import RDF, RDFS, SDO, Graph, Literal, URIRef

    snapshot, settings = library.snapshot, library.settings
    graph = Graph(store="SimpleMemory")
    documents: dict[Collection, dict[int, URIRef]] = {}
    concepts: dict[int, URIRef] = {}

    def concept_node(concept: int) -> URIRef:
        assert snapshot.ontology is not None
        if concept not in concepts:
            iri, label = snapshot.ontology.graph.iris[concept], snapshot.ontology.graph.labels[concept]
            concepts[concept] = URIRef(_NOT_IN_AN_IRI.sub(lambda it: quote(it[0]), writable(iri)))
            graph.add((concepts[concept], RDFS.label, Literal(writable(label))))
        return concepts[concept]

    for role, collection in snapshot.collections.items():
        nodes = documents[collection] = {}
        for done, number in enumerate(collection.live.nonzero()[0].tolist()):
            if done % 100 == 0:
                monitor.report(f"Describing {role}", done, collection.count)
            row = collection.row(number)
            info = info_fields(collection, number, row, settings)
            node = nodes[number] = URIRef(_document_iri(row))
            graph.add((node, RDF.type, SDO.DigitalDocument))
            graph.add((node, SDO.identifier, Literal(writable(info["id"]))))
            graph.add((node, SDO.name, Literal(writable(info["title"]))))
        for number, concept in _mentioned(collection):
            monitor.check()
            graph.add((nodes[number], SDO.mentions, concept_node(concept)))
        for number, concept in _subjects(collection):
            graph.add((nodes[number], SDO.about, concept_node(concept)))
    for target, node in documents[snapshot.documents].items():
        for reference in snapshot.links.rows(target).tolist():
            graph.add((node, SDO.subjectOf, documents[snapshot.references][reference]))
    return graph


def _document_iri(row: Row) -> str:
    """Its file, with its place in that file as the fragment."""
    within = quote(row.member or row.record_id, errors="surrogatepass")
    return Path(row.path).as_uri() + (f"#{within}" if within else "")


def _mentioned(collection: Collection) -> list[tuple[int, int]]:
    pairs: list[tuple[int, int]] = []
    for part, _, rows in collection.by_part(collection.live.nonzero()[0]):
        if part.annotations:
            mentions = part.annotations.mentions(rows)
            numbers, concepts = unpack(distinct(pack(rows[mentions.rows] + part.base, mentions.concepts)))
            pairs += zip(numbers.tolist(), concepts.tolist(), strict=True)
    return pairs


def _subjects(collection: Collection) -> list[tuple[int, int]]:
    rows, concepts, weights = collection.subjects
    best = best_by(rows, weights)
    best = best[weights[best] > _SURE_SUBJECT]
    return list(zip(rows[best].tolist(), concepts[best].tolist(), strict=True))
