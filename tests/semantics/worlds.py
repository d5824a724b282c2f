"""Small worlds, and the real engine set to work on one without any worker process."""

import os
import random
from collections import Counter
from functools import cache
from itertools import combinations
from pathlib import Path
from unittest import mock

import numpy as np

from ontolens import SearchOptions
from ontolens.arrays.ops import NO_FLOATS, NO_INTS
from ontolens.ontology import relation_names
from ontolens.ontology.compiled import CompiledOntology, compile_ontology
from ontolens.ontology.model import Kind, Ontology, OntologyReport, Relation
from ontolens.progress import UNWATCHED
from ontolens.query.parsing import parse
from ontolens.ranking.protocol import Request
from ontolens.searching.search import search
from ontolens.settings import Settings
from ontolens.status import SourceRole
from ontolens.store.annotations import Mentions, Subjects, write_annotations
from ontolens.store.collection import Collection
from ontolens.store.commit import Commit
from ontolens.store.links import write_links
from ontolens.store.rows import Row
from ontolens.store.segment import Draft, write_segment
from ontolens.store.snapshot import Snapshot
from ontolens.store.toc import IndexFolder, SegmentRecord
from ontolens.text.dictionary import inflections
from ontolens.text.languages import language_for
from tests.ontology.loading.helpers import turtle
from tests.semantics.oracle import CLIMB, World, shape

NAMES = ("Balko", "Cervo", "Dunix", "Fezor", "Galup", "Hovik", "Jurna", "Kelbo")
STYLES = ("relations", "taxonomy", "cycles", "scattered", "schema")
SEEDS = range(int(os.environ.get("ONTOLENS_SEEDS", "12")))
ENGLISH = language_for("en")


def random_world(chance, style):
    concepts = NAMES[: chance.randint(4, len(NAMES))]
    relations = ["owns", "feeds", "meets"][-chance.randint(1, 3) :]
    symmetric = frozenset({"meets"} if chance.random() < 0.6 else ())

    def triples(count):
        drawn = {(*chance.choices(concepts, k=2), chance.choice(relations)) for _ in range(count)}
        return {(min(a, b), r, max(a, b)) if r in symmetric else (a, r, b) for a, b, r in drawn}

    size = len(concepts)
    edge_count = {"relations": size + 3, "scattered": size // 2, "schema": chance.choice([0, 0, 2])}
    edges = triples(edge_count.get(style, size - 1))
    upward = list(combinations(chance.sample(concepts, size), 2))
    taxonomy = chance.sample(upward, 0 if style == "relations" else chance.randint(1, size // 2 + 1))
    if style == "cycles":
        taxonomy += [(high, low) for low, high in taxonomy[:1]] + [(taxonomy[-1][1], chance.choice(concepts))]
    schema = triples(size - 1) if style == "schema" else set()
    return World(concepts, frozenset(edges), frozenset(taxonomy), symmetric, frozenset(schema))


def random_case(seed, style):
    """A world, documents as the concepts that they name, and a query."""
    chance = random.Random(f"{style} {seed}")
    world = random_world(chance, style)
    documents = [chance.choices(world.concepts, k=chance.randint(1, 12)) for _ in range(10)]
    return world, documents, chance.sample(world.concepts, chance.randint(2, min(5, len(world.concepts))))


def ontology_of(world):
    concepts = sorted(world.concepts)
    relations = sorted({relation for _, relation, _ in world.edges | world.schema})
    number = {name: place for names in (concepts, relations) for place, name in enumerate(names)}

    def table(rows, width):
        return np.array([[number[it] for it in row] for row in sorted(rows)], np.int32).reshape(-1, width)

    return Ontology(
        iris=concepts,
        labels=concepts,
        kinds=np.array([Kind.CLASS if it in world.classes else Kind.INDIVIDUAL for it in concepts], np.uint8),
        names=concepts,
        named=np.arange(len(concepts), dtype=np.int32),
        relations=[Relation(it, it, (it,), symmetric=it in world.symmetric) for it in relations],
        edges=table(world.edges, 3),
        class_edges=table(world.schema, 3),
        parents=table(world.taxonomy, 2),
        report=OntologyReport(),
    )


@cache
def _forms(words):
    """Each look-up reads the whole dictionary, which would take most of a test's time."""
    return inflections(set(words), ENGLISH)


class Engine:
    """Documents are lists of concepts' labels, with ids d0, d1 and so on, spread over two segments."""

    def __init__(self, folder, ontology, documents=(), references=()):
        """`references` says how many reference documents each document has."""
        self._folder = Path(folder)
        with mock.patch.object(relation_names, "inflections", lambda words, _: _forms(frozenset(words))):
            compile_ontology(ontology, ENGLISH, self._folder / "a.ontology")
        self.graph = CompiledOntology(self._folder / "a.ontology").graph
        numbered = list(enumerate(documents))
        halves = numbered[: len(numbered) // 2], numbered[len(numbered) // 2 :]
        records = tuple(self._segment(half, ontology.labels) for half in halves if half)
        targets = Collection(IndexFolder(self._folder), records)
        linked = np.array(list(Counter(dict(enumerate(references))).elements()), np.int64)
        write_links(self._folder / "a.links", targets, targets, (linked, linked), 0)
        self.snapshot = Snapshot(self._folder, Commit(0, records, ontology="a.ontology", links="a.links"))

    def search(self, query, ranker="scrd-relevance", top=1000, **options):
        chosen = SearchOptions(ranker=ranker, top=top, **options)
        parsed = parse(query, self.snapshot, chosen)
        settings = Settings("world", "en", embeddings=False)
        return search(query, Request(parsed, self.snapshot, chosen, settings, self._folder, UNWATCHED))

    def _segment(self, numbered, labels):
        name = f"s{numbered[0][0]}"
        drafts = [Draft(Row("all.jsonl", 1, 1, record_id=f"d{n}"), [", ".join(it)]) for n, it in numbered]
        write_segment(self._folder / f"{name}.segment", drafts, ENGLISH)
        named = [
            (row, place, 1, labels.index(label))
            for row, (_, document) in enumerate(numbered)
            for place, label in enumerate(document)
        ]
        mentions, subjects = Mentions(*np.array(named).T), Subjects(NO_INTS, NO_INTS, NO_FLOATS)
        write_annotations(
            self._folder / f"{name}.concepts", len(drafts), mentions, subjects, self.graph, NO_INTS
        )
        return SegmentRecord(f"{name}.segment", str(SourceRole.DOCUMENTS), len(drafts), f"{name}.concepts")


def from_turtle(folder, statements, documents=()):
    return Engine(folder, turtle(folder, statements).ontology, documents)


def edges_of(diagram):
    return [(it.source, CLIMB if it.is_taxonomy else it.label, it.target) for it in diagram.edges]


def concepts_of(diagram):
    return frozenset(node.key for node in diagram.nodes if not node.key.startswith("?"))


def shape_of(diagram, world):
    """In the oracle's form."""
    return shape(edges_of(diagram), concepts_of(diagram), world.symmetric)
