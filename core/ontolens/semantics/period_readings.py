"""Interpretations whose answers are held to a span of years."""

from functools import cached_property

from ontolens.arrays.ops import contains, distinct
from ontolens.arrays.strings import key_of
from ontolens.ontology.graph import FIRST_RELATION_STEP
from ontolens.semantics.binding import Shape
from ontolens.semantics.english import as_modifier
from ontolens.semantics.periods import Period
from ontolens.semantics.readings import Reading


class PeriodReading(Reading):
    def __init__(self, base: Reading, shape: Shape, node: int, step: int, period: Period) -> None:
        super().__init__(shape, base.graph, base.asked)
        self.node, self.period = node, period
        self.relation = self.graph.relations[self.graph.relation_of(step)].label
        self._base = base

    @cached_property
    def text(self) -> str:
        base = self._base.text
        return (
            f"{base}{',' if ' ' in base else ''} {as_modifier(self.relation, many=True)} {self.period.label}"
        )

    @cached_property
    def key(self) -> str:
        return f"{key_of(self._base.key + self.period.label):016x}"[-10:]


def within_period(reading: Reading, period: Period) -> PeriodReading | None:
    """The answer is dated if it can be, or else what it is asked of: "who directed 1990s comedies"."""
    graph, shape = reading.graph, reading.shape
    steps = {
        graph.reverse(step)
        for year in period.years[:: len(period.years) // 4 + 1].tolist()
        for step in graph.fans(year, graph.instance_steps)
    }
    above = [shape.tree.links[answer - 1].parent for answer in reading.answers]
    for node in [*reading.answers, *(it for it in above if it in shape.tree.variables)]:
        for step in sorted(it for it in steps if it >= FIRST_RELATION_STEP):
            owners, years = graph.along(shape.domains[node], step)
            if len(kept := distinct(owners[contains(period.years, years)])):
                domains = (*shape.domains[:node], shape.domains[node][kept], *shape.domains[node + 1 :])
                return PeriodReading(reading, Shape(shape.tree, domains), node, step, period)
    return None
