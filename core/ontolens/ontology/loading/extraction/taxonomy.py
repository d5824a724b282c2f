"""What is an instance, a subclass or a narrower concept of what."""

from dataclasses import dataclass

import numpy as np

from ontolens.arrays.ops import Ints, Mask
from ontolens.ontology.loading.extraction.expressions import Expressions, compose
from ontolens.ontology.loading.extraction.roles import Role, Roles
from ontolens.ontology.loading.triples import Pairs, Triples, stacked


@dataclass(frozen=True, slots=True)
class Taxonomy:
    """Rows of (lower, upper), whose ends need not be concepts."""

    triples: Triples
    types: Pairs
    subclasses: Pairs
    broader: Pairs

    def below(self, *terms: str) -> Mask:
        """These standard classes and all their subclasses."""
        found = self.triples.mask(self.triples.nodes(*terms))
        lower, upper = self.subclasses.T
        while len(new := lower[found[upper] & ~found[lower]]):
            found[new] = True
        return found

    def instances(self, *terms: str) -> Ints:
        return self.types[self.below(*terms)[self.types[:, 1]], 0]

    def declared(self, *terms: str) -> Ints:
        """Direct instances only."""
        return self.types[np.isin(self.types[:, 1], self.triples.nodes(*terms)), 0]

    def anonymous_parents(self) -> Pairs:
        return stacked(pairs[self.triples.blank[pairs[:, 1]]] for pairs in (self.types, self.subclasses))


def read_taxonomy(triples: Triples, roles: Roles, expressions: Expressions) -> Taxonomy:
    equal = triples.pairs("owl:equivalentClass")
    equal = stacked([equal, equal[:, ::-1]])
    definitions = equal[triples.blank[equal[:, 1]]]

    def defined_by(members: Pairs) -> Pairs:
        """OWL 1 lists the members on the named class itself, and OWL 2 on an equivalent one."""
        return stacked([members[~triples.blank[members[:, 0]]], compose(definitions, members)])

    intersections = expressions.intersections
    subclasses = stacked(
        [
            roles.pairs(Role.SUBCLASS),
            equal[~triples.blank[equal[:, 0]]],
            defined_by(intersections),
            defined_by(expressions.unions)[:, ::-1],
        ]
    )
    types = stacked([roles.pairs(Role.TYPE), defined_by(expressions.enumerations)[:, ::-1]])
    broader = stacked([roles.pairs(Role.BROADER), roles.pairs(Role.NARROWER)[:, ::-1]])
    return Taxonomy(
        triples,
        expressions.opened(types, intersections),
        expressions.opened(subclasses, intersections),
        broader,
    )
