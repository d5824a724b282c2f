"""What every ranker is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from ontolens.arrays.ops import Ints, Mask
from ontolens.options import SearchOptions
from ontolens.progress import Monitor
from ontolens.query.parsing import ParsedQuery
from ontolens.ranking.scores import Sum
from ontolens.results import Notice, Span
from ontolens.semantics.document_graphs import Bound
from ontolens.semantics.query_concepts import Understanding
from ontolens.semantics.readings import Reading
from ontolens.semantics.tree import Tree
from ontolens.settings import Settings
from ontolens.store.snapshot import Snapshot


class Request(NamedTuple):
    query: ParsedQuery
    snapshot: Snapshot
    options: SearchOptions
    settings: Settings
    models: Path
    """The folder in which a ranker may keep what it has trained."""
    monitor: Monitor

    @property
    def delta(self) -> float:
        return self.settings.delta if self.options.delta is None else self.options.delta


class Support(NamedTuple):
    """Documents that bear out an interpretation, in whole or in part."""

    reading: int
    """Its place in `Intent.readings`."""
    is_whole: bool
    rows: Ints
    """Sorted."""
    binding: Callable[[int], tuple[Tree, Sequence[int]] | None]
    """For an index into `rows`, the tree and the concepts that are its evidence."""


def support_by(bound: Bound, reading: int, whole: Tree) -> Support:
    is_whole = len(bound.tree.nodes) == len(whole.nodes)
    return Support(reading, is_whole, bound.rows, lambda place: (bound.tree, bound.bindings[place].tolist()))


@dataclass(frozen=True, slots=True)
class Intent:
    """What a semantic ranker took the query to mean."""

    understanding: Understanding
    readings: Sequence[Reading] = ()
    """Likeliest first."""
    probabilities: Sequence[float] = ()
    is_complete: bool = True
    supports: Sequence[Support] = ()


@dataclass(frozen=True, slots=True)
class Ranking:
    score: Sum
    """A row with a score above 0 is a hit."""
    eligible: Mask | None = None
    """If given, only these rows may be hits."""
    is_fraction: bool = False
    """Whether scores run from 0 to 1."""
    uses_importance: bool = False
    intent: Intent | None = None
    delta: float | None = None
    relation_scores: Sum | None = None
    concept_scores: Sum | None = None
    """These two are before weighting, and are only reported."""
    passage: Callable[[int], Span | None] | None = None
    """The stretch of a row's text to take its snippet from, if the ranker knows better than the words do."""
    notices: tuple[Notice, ...] = ()


class Ranker(Protocol):
    def __call__(self, request: Request, /) -> Ranking: ...
