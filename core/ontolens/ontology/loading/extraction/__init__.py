"""From triples to concepts, names and edges."""

import numpy as np

from ontolens.arrays.ops import Ints, Mask
from ontolens.ontology.loading.extraction.expressions import Expressions, distinct_pairs, grouped, matches
from ontolens.ontology.loading.extraction.names import choose_names, rows_of, split_literals
from ontolens.ontology.loading.extraction.nodes import (
    DOMAINS,
    RANGES,
    barred_nodes,
    is_picture,
    node_kinds,
    number_concepts,
)
from ontolens.ontology.loading.extraction.relations import Links, Relations
from ontolens.ontology.loading.extraction.roles import Role, Roles
from ontolens.ontology.loading.extraction.taxonomy import Taxonomy, read_taxonomy
from ontolens.ontology.loading.extraction.values import read_values
from ontolens.ontology.loading.triples import Literals, Pairs, Triples, stacked
from ontolens.ontology.loading.vocabulary import name_in
from ontolens.ontology.model import Kind, Ontology, OntologyReport


def extract(triples: Triples, language: str) -> Ontology:
    roles, expressions = Roles(triples), Expressions(triples)
    taxonomy = read_taxonomy(triples, roles, expressions)
    barred = barred_nodes(triples, taxonomy)
    eligible = ~barred & ~triples.blank
    kinds = node_kinds(triples, taxonomy, expressions, eligible)
    individual = kinds == Kind.INDIVIDUAL

    name_columns, literals = split_literals(triples, roles)
    described = triples.mask(*(column.subjects for role, column in name_columns if role is not Role.CODE))
    restricted_links, restricted_literals = expressions.restrictions(taxonomy.anonymous_parents())
    links = _stated_links(taxonomy, roles, individual, described) + _on_named_properties(
        triples, roles, restricted_links
    )
    literals = _stated_literals(taxonomy, roles, literals, individual) + restricted_literals
    literals = [rows_of(column, eligible[column.subjects]) for column in literals]
    same = triples.pairs("owl:sameAs")
    same = same[eligible[same].all(axis=1)]

    present = (
        described | ~individual | triples.mask(taxonomy.types[:, 0], same, *(c.subjects for c in literals))
    )
    for _, pairs in links:
        present[pairs[~barred[pairs].any(axis=1)]] = True
    present &= described | ~is_picture(triples.iris)

    value_links, value_iris, value_labels = read_values(literals, triples.iris)
    iris = np.concatenate([triples.iris, value_iris])
    new = (0, len(value_iris))
    present = np.pad(present & eligible, new, constant_values=True)
    nodes, concept_of = number_concepts(iris, present, same, np.pad(described, new))
    iris = iris[nodes]
    concept_kinds = np.pad(kinds, new, constant_values=Kind.VALUE)[nodes]
    for kind in (Kind.TOPIC, Kind.CLASS):  # of merged nodes, any one decides
        concept_kinds[concept_of[same[kinds[same] == kind]]] = kind

    links = _between_concepts(links + value_links, concept_of)
    class_links = _between_concepts(_class_links(triples, roles, expressions), concept_of, loops=True)
    relations = Relations(triples, taxonomy, links, class_links)
    edges, class_edges = relations.edges(links), relations.edges(class_links)
    climbs = (taxonomy.types, taxonomy.subclasses, taxonomy.broader)
    parents = distinct_pairs(stacked(_concept_pairs(pairs, concept_of) for pairs in climbs)).astype(
        np.int32, copy=False
    )

    name_columns.append((Role.LABEL, value_labels))
    properties = relations.described(name_columns, language, len(concept_of))
    names = choose_names(name_columns, concept_of, iris, language, name_in)
    return Ontology(
        iris=iris.tolist(),
        labels=names.labels,
        kinds=concept_kinds,
        names=names.texts,
        named=names.owners.astype(np.int32, copy=False),
        relations=properties,
        edges=edges,
        class_edges=class_edges,
        parents=parents,
        report=OntologyReport(
            concepts=len(iris),
            relations=len(properties),
            edges=len(edges) + len(parents),
            names=len(names.texts),
            languages=names.languages,
        ),
    )


def _stated_links(taxonomy: Taxonomy, roles: Roles, individual: Mask, described: Mask) -> Links:
    known = described | ~individual | taxonomy.triples.mask(taxonomy.types[:, 0])
    annotations = set(taxonomy.declared("owl:AnnotationProperty").tolist())
    links = []
    for predicate, pairs in taxonomy.triples.links.items():
        role, (subjects, targets) = roles.of_links[predicate], pairs.T
        if role is Role.EDITORIAL:
            links.append((predicate, pairs[individual[subjects] | ~individual[targets]]))
        elif role is Role.REFERENCE:
            links.append((predicate, pairs[known[targets]]))
        elif role is Role.RELATION and predicate in annotations:
            links.append((predicate, pairs[individual[subjects] | known[targets]]))
        elif role is Role.RELATION:
            links.append((predicate, pairs))
    return links


def _stated_literals(
    taxonomy: Taxonomy, roles: Roles, columns: list[Literals], individual: Mask
) -> list[Literals]:
    annotations = set(taxonomy.declared("owl:AnnotationProperty").tolist())
    return [
        rows_of(column, individual[column.subjects])
        if column.predicate in annotations or roles.of_literals[column.predicate] is Role.EDITORIAL
        else column
        for column in columns
    ]


def _on_named_properties(triples: Triples, roles: Roles, links: Links) -> Links:
    """A restriction may be on "the inverse of" a property, which has no name of its own."""
    inverses = dict(triples.pairs("owl:inverseOf").tolist())
    named = [
        (inverses.get(predicate, predicate), pairs[:, ::-1])
        if triples.blank[predicate]
        else (predicate, pairs)
        for predicate, pairs in links
    ]
    return [(predicate, pairs) for predicate, pairs in named if _relates(triples, roles, predicate)]


def _class_links(triples: Triples, roles: Roles, expressions: Expressions) -> Links:
    members = stacked([expressions.unions, expressions.intersections])
    domains, ranges = (expressions.opened(triples.pairs(*ends), members) for ends in (DOMAINS, RANGES))
    left, right = matches(domains[:, 0], ranges[:, 0])
    pairs = np.column_stack([domains[left, 1], ranges[right, 1]])
    return [(node, pairs[rows]) for node, rows in grouped(domains[left, 0]) if _relates(triples, roles, node)]


def _relates(triples: Triples, roles: Roles, predicate: int) -> bool:
    return not triples.blank[predicate] and roles.of(predicate) in (
        Role.RELATION,
        Role.EDITORIAL,
        Role.REFERENCE,
    )


def _between_concepts(links: Links, concept_of: Ints, loops: bool = False) -> Links:
    mapped = ((predicate, _concept_pairs(pairs, concept_of, loops)) for predicate, pairs in links)
    return [(predicate, pairs) for predicate, pairs in mapped if len(pairs)]


def _concept_pairs(pairs: Pairs, concept_of: Ints, loops: bool = False) -> Pairs:
    ends = concept_of[pairs]
    kept: Pairs = ends[(ends >= 0).all(axis=1) & (loops | (ends[:, 0] != ends[:, 1]))]
    return kept
