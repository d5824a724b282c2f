"""An ontology compiled to one memory-mapped file: its graph, its lexicon and its relations' words."""

from dataclasses import asdict
from functools import cached_property
from pathlib import Path

import numpy as np

from ontolens.arrays.file import ArrayFile, write_arrays
from ontolens.arrays.ops import Ints
from ontolens.errors import DamagedIndexError
from ontolens.json_values import with_tuples
from ontolens.ontology.graph import ConceptGraph, graph_arrays
from ontolens.ontology.lexicon import Lexicon, lexicon_arrays
from ontolens.ontology.model import Kind, Ontology, OntologyReport
from ontolens.ontology.relation_names import RelationNames, relation_name_table
from ontolens.ontology.short_names import with_short_names
from ontolens.results import Concept
from ontolens.text.batch import analyse
from ontolens.text.languages import Language, language_for

_KIND_WORDS = {Kind.INDIVIDUAL: "thing", Kind.CLASS: "class", Kind.TOPIC: "topic", Kind.VALUE: "value"}


def compile_ontology(ontology: Ontology, language: Language, path: Path) -> None:
    arrays, meta = graph_arrays(ontology)
    meta |= {
        "language": language.code,
        "report": asdict(ontology.report),
        "relation_names": relation_name_table(ontology.relations, language),
    }
    write_arrays(path, arrays | lexicon_arrays(with_short_names(ontology), language), meta)


class CompiledOntology:
    def __init__(self, path: Path) -> None:
        self.file = ArrayFile(path)
        arrays, meta = self.file.arrays, self.file.meta
        self.language = language_for(meta["language"])
        try:
            self.graph = ConceptGraph(arrays, meta)
        except KeyError as error:
            raise DamagedIndexError(f"{path.name} is damaged: it lacks {error}") from error
        self.lexicon = Lexicon(arrays, self.language)
        self.relation_names = RelationNames(meta["relation_names"], self.language)
        self.report = OntologyReport(**with_tuples(meta["report"]))

    @cached_property
    def years(self) -> tuple[Ints, Ints]:
        """Each year that is a value in the ontology, and its concept."""
        words = self.lexicon.words
        years = [
            it
            for it in words.between(words.first_from("1000"), words.first_from("3"))
            if len(it) == 4 and it.isdigit()
        ]
        matches = self.lexicon.match(analyse([" ".join(years)]))
        matches = matches.take((matches.lengths == 1) & (self.graph.kinds[matches.concepts] == Kind.VALUE))
        return np.array(list(map(int, years)), np.int64)[matches.starts], matches.concepts.astype(np.int64)

    def describe(self, concept: int) -> Concept:
        graph = self.graph
        kind = Kind(graph.kinds.item(concept))
        parents = graph.parents_of(concept)
        is_member = kind == Kind.INDIVIDUAL and len(parents) > 0
        category = graph.labels[parents.item(0)] if is_member else _KIND_WORDS[kind]
        return Concept(graph.iris[concept], graph.labels[concept], category, kind == Kind.CLASS)
