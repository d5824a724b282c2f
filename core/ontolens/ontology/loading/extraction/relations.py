"""Properties folded with their inverses and equivalents, and the edges that they make."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ontolens.arrays.ops import Ints, group_offsets
from ontolens.ontology.loading.extraction.expressions import distinct_pairs
from ontolens.ontology.loading.extraction.names import NameColumns, choose_names
from ontolens.ontology.loading.extraction.taxonomy import Taxonomy
from ontolens.ontology.loading.triples import Pairs, Triples, stacked
from ontolens.ontology.loading.vocabulary import is_camel_case, property_words
from ontolens.ontology.model import Relation

Links = list[tuple[int, Pairs]]
"""Pairs of nodes, with the predicate that joins them."""

_SYMMETRIC = ("skos:related", "skos:relatedMatch", "skos:closeMatch", "skos:exactMatch")


@dataclass(slots=True)
class _Family:
    """Properties that say the same thing. The first stands for them all."""

    turned: dict[int, bool] = field(default_factory=dict)
    """Whether each reads the other way from the first."""
    symmetric: bool = False


def _families(triples: Triples, taxonomy: Taxonomy, leaders: list[int]) -> list[_Family]:
    kin = defaultdict(list)
    for turns, predicates in (
        (False, ("owl:equivalentProperty", "wikibase:directClaim")),
        (True, ("owl:inverseOf", "schema:inverseOf")),
    ):
        for one, other in triples.pairs(*predicates).tolist():
            kin[one].append((other, turns))
            kin[other].append((one, turns))
    symmetric = {*taxonomy.declared("owl:SymmetricProperty").tolist(), *triples.nodes(*_SYMMETRIC)}
    families, seen = [], set[int]()
    for leader in leaders:
        if leader in seen:
            continue
        family, waiting = _Family({leader: False}), [leader]
        while waiting:
            member = waiting.pop()
            family.symmetric |= member in symmetric
            for other, turns in kin[member]:
                turned = family.turned[member] != turns
                if other not in family.turned:
                    waiting.append(other)
                family.symmetric |= family.turned.setdefault(other, turned) != turned
        seen.update(family.turned)
        families.append(family)
    return sorted(families, key=lambda family: triples.iris[next(iter(family.turned))])


class Relations:
    """Those that have an edge between concepts or between classes, in order of IRI."""

    def __init__(self, triples: Triples, taxonomy: Taxonomy, links: Links, class_links: Links) -> None:
        self._triples = triples
        used = {predicate for predicate, _ in links}
        predicates = used | {predicate for predicate, _ in class_links}
        leaders = sorted(predicates, key=lambda node: (node not in used, triples.iris[node]))
        self._families = _families(triples, taxonomy, leaders)

    def edges(self, links: Links) -> NDArray[np.int32]:
        """Rows of (subject, relation, object), from pairs of concepts. Empties `links` to save memory."""
        by_predicate = defaultdict(list)
        while links:
            predicate, pairs = links.pop()
            by_predicate[predicate].append(pairs)
        blocks = [np.zeros((0, 3), np.int32)]
        for number, family in enumerate(self._families):
            pairs = stacked(
                pairs[:, ::-1] if turned else pairs
                for predicate, turned in family.turned.items()
                for pairs in by_predicate.pop(predicate, ())
            )
            pairs = distinct_pairs(np.sort(pairs, axis=1) if family.symmetric else pairs)
            blocks.append(np.insert(pairs, 1, number, axis=1).astype(np.int32, copy=False))
        return np.concatenate(blocks)

    def described(self, columns: NameColumns, language: str, node_count: int) -> list[Relation]:
        iris, blank = self._triples.iris, self._triples.blank
        members = [node for family in self._families for node in family.turned if not blank[node]]
        place: Ints = np.full(node_count, -1, np.int32)
        place[members] = np.arange(len(members))
        names = choose_names(columns, place, iris[members], language, property_words)
        offsets = group_offsets(names.owners, len(members))
        labelled = {
            node for _, column in columns for node in column.subjects[place[column.subjects] >= 0].tolist()
        }

        def label(family: _Family, turned: bool) -> str:
            leader = next(iter(family.turned))
            nodes = [node for node in family.turned if family.turned[node] == turned and not blank[node]]
            nodes.sort(key=lambda node: (node not in labelled, node != leader, iris[node]))
            text = names.labels[place[nodes[0]]] if nodes else ""
            return property_words(text) if is_camel_case(text) else text

        def describe(family: _Family) -> Relation:
            places = [place[node] for node in family.turned if not blank[node]]
            texts = {text for own in places for text in names.texts[offsets[own] : offsets[own + 1]]}
            forward, backward = label(family, False), label(family, True)
            iri, all_names = iris[next(iter(family.turned))], sorted({*texts, forward, backward} - {""})
            return Relation(iri, forward, tuple(all_names), backward, family.symmetric)

        return [describe(family) for family in self._families]
