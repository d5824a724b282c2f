"""Ontologies as plain sets, to compare by eye."""

from ontolens.ontology.loading import load_ontology

PREFIXES = """\
@prefix : <http://example.org/> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix dc: <http://purl.org/dc/terms/> .
@prefix foaf: <http://xmlns.com/foaf/0.1/> .
@prefix schema: <http://schema.org/> .
@prefix prov: <http://www.w3.org/ns/prov#> .
@prefix obo: <http://www.geneontology.org/formats/oboInOwl#> .
"""


class View:
    """An ontology in which labels stand for concepts."""

    def __init__(self, ontology):
        labels, relations = ontology.labels, ontology.relations
        self.ontology, self.report = ontology, ontology.report
        self.kinds = dict(zip(labels, ontology.kinds.tolist(), strict=True))
        self.names = {label: set() for label in labels}
        for name, concept in zip(ontology.names, ontology.named, strict=True):
            self.names[labels[concept]].add(name)
        self.edges, self.class_edges = (
            {(labels[s], relations[r].label, labels[o]) for s, r, o in rows}
            for rows in (ontology.edges, ontology.class_edges)
        )
        self.parents = {(labels[lower], labels[upper]) for lower, upper in ontology.parents}
        self.relations = {relation.label: relation for relation in relations}

    @property
    def content(self):
        return self.kinds, self.names, self.edges, self.class_edges, self.parents


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def load(folder, content, name="ontology.owl", **options):
    return View(load_ontology([write(folder / name, content)], **options))


def turtle(folder, statements, **options):
    return load(folder, PREFIXES + statements, **options)
