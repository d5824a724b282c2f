"""What a document is about, judged from its title and from the rare neighbours that it names."""

import numpy as np

from ontolens.arrays.ops import Ints, distinct, pack, run_starts, sum_by, unpack
from ontolens.ontology.graph import ConceptGraph
from ontolens.ontology.lexicon import Matches, Trait
from ontolens.ontology.model import Kind
from ontolens.semantics.votes import Votes
from ontolens.store.annotations import Subjects
from ontolens.store.terms import Field
from ontolens.store.word_index import FIELDS
from ontolens.text.batch import TokenBatch

TITLE_WEIGHT = 5.0
EVERYDAY_WEIGHT = 0.2
NO_SUBJECT_SCORE = 1.5  # the candidates compete with "none of these", which has this score
SHARPNESS = 2.0
MIN_WEIGHT = 0.1


def find_subjects(
    named: Matches, rows: Ints, tokens: TokenBatch, votes: Votes, graph: ConceptGraph
) -> Subjects:
    """The weights of a row's subjects sum to less than 1."""
    fields = tokens.starts.searchsorted(named.starts, "right") - 1
    share_of_field = named.lengths / np.diff(tokens.starts)[fields]
    is_untitled = np.diff(tokens.starts)[rows * FIELDS + Field.TITLE] == 0
    in_title = fields % FIELDS == np.where(is_untitled, Field.NAME, Field.TITLE)
    is_everyday = named.has(Trait.ORDINARY) & ~named.has(Trait.PROPER)
    named_keys, evidence = sum_by(
        pack(rows, named.concepts),
        np.column_stack([np.where(is_everyday, EVERYDAY_WEIGHT, 1.0), in_title * share_of_field**2]),
    )
    own_scores = np.log2(1 + evidence[:, 0]) + TITLE_WEIGHT * np.minimum(evidence[:, 1], 1)

    keys = distinct(np.append(named_keys, votes.keys[votes.weights > 1]))
    scores = votes.of(keys)
    scores[keys.searchsorted(named_keys)] += own_scores
    rows, concepts = unpack(keys)
    # Votes for a hub, such as a year, come from everywhere.
    scores -= 0.25 * np.log1p(graph.degrees[concepts])
    scores[graph.kinds[concepts] == Kind.VALUE] = -np.inf

    firsts = run_starts(rows)
    sizes = np.diff(firsts, append=len(rows))
    peaks = np.maximum(np.maximum.reduceat(scores, firsts), NO_SUBJECT_SCORE)
    odds = np.exp(SHARPNESS * (scores - peaks.repeat(sizes)))
    totals = np.add.reduceat(odds, firsts) + np.exp(SHARPNESS * (NO_SUBJECT_SCORE - peaks))
    weights = odds / totals.repeat(sizes)
    kept = weights >= MIN_WEIGHT
    return Subjects(rows[kept], concepts[kept], weights[kept])
