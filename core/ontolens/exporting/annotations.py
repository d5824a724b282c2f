"""The concepts found in documents, and the reference links, as RDF in the schema.org vocabulary."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from ontolens.arrays.ops import NO_INTS, best_by, distinct, group_offsets, pack, unpack
from ontolens.damage import naming_damage
from ontolens.exporting.files import destination, format_of, writing
from ontolens.exporting.markup import writable
from ontolens.library import Library
from ontolens.progress import UNWATCHED, Monitor
from ontolens.searching.documents import info_fields
from ontolens.source_changes import PathLike
from ontolens.store.collection import Collection
from ontolens.store.rows import Row
from ontolens.store.snapshot import Snapshot

if TYPE_CHECKING:
    import rdflib

ANNOTATION_FORMATS = {
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".rdf": RdfFormat.RDF_XML,
    ".jsonld": RdfFormat.JSON_LD,
}
_SURE_SUBJECT = 0.5
_BATCH = 500  # documents
_NOT_IN_AN_IRI = re.compile(r'[\x00-\x20<>"{}|\\^`]')


def export_annotations(library: Library, path: PathLike, monitor: Monitor = UNWATCHED) -> int:
    """In the syntax that the suffix names. Returns the number of triples."""
    from rdflib import RDFS, SDO

    syntax = ANNOTATION_FORMATS[format_of(path, ANNOTATION_FORMATS)]
    count = 0

    def counted() -> Iterator[Triple]:
        nonlocal count
        for triples in _descriptions(library, monitor):
            count += len(triples)
            yield from triples

    with naming_damage(library.path), writing(destination(library, path)) as file:
        serialize(counted(), file, syntax, prefixes={"schema": str(SDO), "rdfs": str(RDFS)})
        monitor.check()
    return count


def annotation_graph(library: Library, monitor: Monitor = UNWATCHED) -> "rdflib.Graph":
    """The same triples in memory, for SPARQL. A large library's are far quicker to export."""
    from rdflib import Graph

    with naming_damage(library.path):
        data = serialize(chain.from_iterable(_descriptions(library, monitor)), format=RdfFormat.N_TRIPLES)
    return Graph().parse(data=data, format="nt")


def _descriptions(library: Library, monitor: Monitor) -> Iterator[list[Triple]]:
    """The triples of each document in turn, and then the concepts' labels."""
    from rdflib import RDF, RDFS, SDO

    is_a, label, document = map(NamedNode, (RDF.type, RDFS.label, SDO.DigitalDocument))
    identifier, name, mentions, about, subject_of = map(
        NamedNode, (SDO.identifier, SDO.name, SDO.mentions, SDO.about, SDO.subjectOf)
    )
    snapshot, settings = library.snapshot, library.settings
    concepts = _ConceptNodes(snapshot)
    done, total = 0, sum(it.count for it in snapshot.collections.values())
    for collection in snapshot.collections.values():
        subjects = _subjects(collection)
        for number, mentioned in _mentioned(collection):
            if done % _BATCH == 0:
                monitor.report("Writing annotations", done, total)
            done += 1
            row = collection.row(number)
            info, node = info_fields(collection, number, row, settings), _document_node(row)
            triples = [
                Triple(node, is_a, document),
                Triple(node, identifier, Literal(writable(info["id"]))),
                Triple(node, name, Literal(writable(info["title"]))),
                *[Triple(node, mentions, concepts[it]) for it in mentioned],
            ]
            if number in subjects:
                triples.append(Triple(node, about, concepts[subjects[number]]))
            if collection is snapshot.documents:
                references = map(snapshot.references.row, snapshot.links.rows(number).tolist())
                triples += [Triple(node, subject_of, _document_node(it)) for it in references]
            yield triples
    if ontology := snapshot.ontology:
        for concept, node in concepts.items():
            yield [Triple(node, label, Literal(writable(ontology.graph.labels[concept])))]


class _ConceptNodes(dict[int, NamedNode]):
    """Each is made when it is first asked for."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._ontology = snapshot.ontology

    def __missing__(self, concept: int) -> NamedNode:
        assert self._ontology is not None
        iri = writable(self._ontology.graph.iris[concept])
        try:
            node = NamedNode(_NOT_IN_AN_IRI.sub(lambda it: quote(it[0]), iri))
        except ValueError:  # ontologies are read leniently, but other programs would refuse the whole file
            node = NamedNode(f"urn:ontolens:concept:{quote(iri, safe='')}")
        self[concept] = node
        return node


def _document_node(row: Row) -> NamedNode:
    """Its file, with its place in that file as the fragment."""
    within = quote(row.member or row.record_id, errors="surrogatepass")
    return NamedNode(Path(row.path).as_uri() + (f"#{within}" if within else ""))


def _mentioned(collection: Collection) -> Iterator[tuple[int, list[int]]]:
    """Each searchable row, with the concepts that it names."""
    for part, _, own in collection.by_part(collection.live.nonzero()[0]):
        for start in range(0, len(own), _BATCH):
            rows, owners, concepts = own[start : start + _BATCH], NO_INTS, NO_INTS
            if part.annotations:
                mentions = part.annotations.mentions(rows)
                owners, concepts = unpack(distinct(pack(mentions.rows, mentions.concepts)))
            named, offsets = concepts.tolist(), group_offsets(owners, len(rows)).tolist()
            for row, (first, end) in zip(rows.tolist(), pairwise(offsets), strict=True):
                yield part.base + row, named[first:end]


def _subjects(collection: Collection) -> dict[int, int]:
    rows, concepts, weights = collection.subjects
    best = best_by(rows, weights)
    best = best[weights[best] > _SURE_SUBJECT]
    return dict(zip(rows[best].tolist(), concepts[best].tolist(), strict=True))
