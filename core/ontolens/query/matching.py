"""Evaluates Whoosh's query objects on whole arrays, where its matchers go a document at a time."""

import fnmatch
import re
from functools import reduce

import numpy as np
from whoosh import query

from ontolens.arrays.ops import Mask
from ontolens.progress import UNWATCHED, Monitor
from ontolens.query.clauses import Property, Stemmed
from ontolens.query.properties import property_mask
from ontolens.query.prose import word_term
from ontolens.store.codec import WORD_FIELDS
from ontolens.store.snapshot import Snapshot
from ontolens.store.terms import TextTerm, word_key
from ontolens.text.tokens import Token


class Matcher:
    def __init__(self, snapshot: Snapshot, monitor: Monitor = UNWATCHED) -> None:
        self._snapshot, self._monitor = snapshot, monitor
        self._terms: dict[int, TextTerm] = {}

    def mask(self, clause: query.Query) -> Mask:
        """The live documents that match."""
        self._monitor.check()
        documents = self._snapshot.documents
        if isinstance(clause, query.And | query.Or):
            combine = np.logical_and if isinstance(clause, query.And) else np.logical_or
            combined: Mask = reduce(combine, map(self.mask, clause.subqueries))
            return combined
        if isinstance(clause, query.Not):
            return documents.live & ~self.mask(clause.query)
        if isinstance(clause, Property):
            return documents.live & property_mask(clause.fieldname, clause.text, self._snapshot)
        mask = np.zeros(documents.size, np.bool_)
        mask[documents.postings(self.term(clause)).rows] = True
        return mask

    def term(self, leaf: query.Query) -> TextTerm:
        if id(leaf) not in self._terms:
            self._terms[id(leaf)] = self._term(leaf)._replace(field=WORD_FIELDS[leaf.field()])
        return self._terms[id(leaf)]

    def _term(self, leaf: query.Query) -> TextTerm:
        if isinstance(leaf, query.Phrase):
            return TextTerm(" ".join(leaf.words), phrases=(tuple(leaf.words),), slop=leaf.slop)
        if isinstance(leaf, Stemmed):
            return word_term(Token(leaf.text, leaf.text, 0, 0), self._snapshot.language)
        parts = leaf.subqueries if isinstance(leaf, query.Sequence) else [leaf]
        *before, last = (tuple(sorted(map(word_key, self._words(it)))) for it in parts)
        return TextTerm(" ".join(it.text for it in parts), last, preceded_by=tuple(before))

    def _words(self, leaf: query.Query) -> set[str]:
        self._monitor.check()
        documents = self._snapshot.documents
        if isinstance(leaf, query.FuzzyTerm):
            near = (leaf.expanded_terms(reader) for reader in documents.whoosh_readers())
            return {word for terms in near for _, word in terms}
        if not isinstance(leaf, query.Wildcard):
            return {leaf.text}
        fits, literals = re.compile(fnmatch.translate(leaf.text)).match, re.split(r"[*?]", leaf.text)
        longest = max(literals, key=len)  # a far quicker test than the pattern
        tables = (part.segment.index.words for part in documents.parts)
        candidates = (it.between(*it.prefix_range(literals[0])) for it in tables)
        return {word for words in candidates for word in words if longest in word and fits(word)}
