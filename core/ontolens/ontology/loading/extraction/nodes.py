"""Which nodes may be concepts, of what kind, and which of them are the same."""

import numpy as np
from numpy.typing import NDArray

from ontolens.arrays.ops import Ints, Mask
from ontolens.ontology.loading.extraction.expressions import Expressions
from ontolens.ontology.loading.extraction.taxonomy import Taxonomy
from ontolens.ontology.loading.triples import Pairs, Strings, Triples
from ontolens.ontology.loading.vocabulary import terms
from ontolens.ontology.model import Kind

DOMAINS = ("rdfs:domain", "schema:domainIncludes")
RANGES = ("rdfs:range", "schema:rangeIncludes")

_OWN_VOCABULARY = terms("rdf: rdfs: owl: xsd: skos: skosxl: isothes: swrl: sh: oboInOwl: wikibase: wdno:")
_PICTURES = terms(".jpg .jpeg .png .gif .svg .JPG .PNG")
_CLASS_TYPES = ("owl:Class", "rdfs:Class")
_MACHINERY_TYPES = terms("""
    rdf:Property owl:ObjectProperty owl:DatatypeProperty owl:AnnotationProperty owl:OntologyProperty
    owl:FunctionalProperty owl:InverseFunctionalProperty owl:SymmetricProperty owl:AsymmetricProperty
    owl:TransitiveProperty owl:ReflexiveProperty owl:IrreflexiveProperty owl:DeprecatedProperty
    owl:DataProperty owl:Ontology owl:Axiom owl:Annotation owl:Restriction owl:AllDifferent
    owl:AllDisjointClasses owl:NegativePropertyAssertion rdf:Statement rdf:List rdfs:Datatype void:Dataset
    skos:ConceptScheme skos:Collection skos:OrderedCollection skosxl:Label isothes:ConceptGroup
    isothes:ThesaurusArray swrl:Variable swrl:Imp sh:NodeShape sh:PropertyShape oboInOwl:Subset
    oboInOwl:Synonym oboInOwl:SynonymType oboInOwl:DbXref oboInOwl:Definition wikibase:Property
    wikibase:Statement wikibase:Reference wikibase:TimeValue wikibase:QuantityValue
    wikibase:GlobecoordinateValue
""")
_MACHINERY_SUBJECTS = terms("""
    rdfs:subPropertyOf owl:inverseOf owl:equivalentProperty owl:imports skos:hasTopConcept skos:member
    wikibase:rank
""")
_MACHINERY_OBJECTS = terms("""
    rdfs:subPropertyOf owl:inverseOf owl:equivalentProperty owl:onProperty owl:imports owl:versionIRI
    skos:inScheme skos:topConceptOf skos:definition skosxl:prefLabel skosxl:altLabel skosxl:hiddenLabel
""")


def barred_nodes(triples: Triples, taxonomy: Taxonomy) -> Mask:
    """What is never a concept, whatever it is linked to. Blank nodes are not marked."""
    machinery = triples.mask(
        list(triples.links),
        [column.predicate for column in triples.literals],
        triples.pairs(*_MACHINERY_SUBJECTS, *DOMAINS, *RANGES)[:, 0],
        triples.pairs(*_MACHINERY_OBJECTS)[:, 1],
        taxonomy.instances(*_MACHINERY_TYPES),
        _wikibase_pages(triples, taxonomy),
        _datatypes(triples, taxonomy),
    )
    machinery[taxonomy.declared(*_CLASS_TYPES, "skos:Concept")] = False
    vocabulary = triples.nodes(*(term for term in triples.terms if term.startswith(_OWN_VOCABULARY)))
    deprecated = [
        column.subjects[[text.strip().lower() in ("true", "1") for text in column.texts]]
        for column in triples.columns("owl:deprecated")
    ]
    return (
        machinery
        | taxonomy.below(*_MACHINERY_TYPES, "oboInOwl:ObsoleteClass")
        | triples.mask(vocabulary, taxonomy.instances("owl:DeprecatedClass"), *deprecated)
    )


def is_picture(iris: Strings) -> Mask:
    return np.fromiter((iri.endswith(_PICTURES) for iri in iris), np.bool_, len(iris))


def _datatypes(triples: Triples, taxonomy: Taxonomy) -> Ints:
    """Those known only by their definition, or as the range of a data property."""
    equal, ranges = triples.pairs("owl:equivalentClass"), triples.pairs("rdfs:range")
    defined = np.isin(equal[:, 1], taxonomy.declared("rdfs:Datatype"))
    of_data = np.isin(ranges[:, 0], taxonomy.declared("owl:DatatypeProperty"))
    return np.concatenate([equal[defined, 0], ranges[of_data, 1]])


def _wikibase_pages(triples: Triples, taxonomy: Taxonomy) -> Ints:
    """A Wikibase dump describes the pages about each entity, under the entity's own names."""
    sites = triples.mask(*(column.subjects for column in triples.columns("wikibase:wikiGroup")))
    counted = triples.mask(*(column.subjects for column in triples.columns("wikibase:statements")))
    parts, datasets = triples.pairs("schema:isPartOf"), taxonomy.declared("schema:Dataset")
    return np.concatenate([sites.nonzero()[0], parts[sites[parts[:, 1]], 0], datasets[counted[datasets]]])


def node_kinds(
    triples: Triples, taxonomy: Taxonomy, expressions: Expressions, eligible: Mask
) -> NDArray[np.uint8]:
    kinds = np.full(len(triples.iris), Kind.INDIVIDUAL, np.uint8)
    for topics in (taxonomy.instances("skos:Concept"), taxonomy.broader, triples.pairs("skos:related")):
        kinds[topics] = Kind.TOPIC
    fillers = ("owl:someValuesFrom", "owl:allValuesFrom", "owl:onClass", "owl:complementOf")
    for classes in (
        taxonomy.instances(*_CLASS_TYPES),
        taxonomy.types[eligible[taxonomy.types[:, 0]], 1],
        taxonomy.subclasses,
        triples.pairs("owl:equivalentClass", "owl:disjointWith"),
        triples.pairs(*DOMAINS, *RANGES, *fillers)[:, 1],
        expressions.intersections,
        expressions.unions,
    ):
        kinds[classes] = Kind.CLASS
    return kinds


def text_order(texts: Strings) -> Ints:
    return np.array(sorted(range(len(texts)), key=texts.tolist().__getitem__), np.int32)


def number_concepts(iris: Strings, present: Mask, same: Pairs, described: Mask) -> tuple[Ints, Ints]:
    """The node that stands for each concept, in order of IRI, and each node's concept or -1.

    Of nodes that are the same, the first by IRI among those `described` stands for them all.
    """
    nodes = present.nonzero()[0]
    nodes = nodes[text_order(iris[nodes])]
    concept_of = np.full(len(iris), -1, np.int32)
    concept_of[nodes] = np.arange(len(nodes))
    if not len(same):
        return nodes, concept_of

    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    ends = concept_of[same]
    graph = coo_array((np.ones(len(ends)), (ends[:, 0], ends[:, 1])), shape=(len(nodes), len(nodes)))
    groups = connected_components(graph, directed=False)[1]
    preferred = np.argsort(~described[nodes], kind="stable")
    leaders = preferred[np.unique(groups[preferred], return_index=True)[1]]
    ordered = np.sort(leaders)
    concept_of[nodes] = ordered.searchsorted(leaders)[groups]
    return nodes[ordered], concept_of
