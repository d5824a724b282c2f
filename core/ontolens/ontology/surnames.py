"""Who bears each surname, and which surnames each concept bears."""

import numpy as np

from ontolens.arrays.file import Arrays
from ontolens.arrays.ops import Ints, find, group_offsets, members, narrowest, run_starts, stable_order
from ontolens.ontology.name_traits import Trait


class Surnames:
    """Surnames are numbered in order of their words' keys."""

    def __init__(self, arrays: Arrays) -> None:
        entries = (arrays["entry_traits"] & Trait.SURNAME.value).nonzero()[0]
        keys = arrays["entry_word_keys"][entries]
        order = keys.argsort(kind="stable")
        entries, keys = entries[order], keys[order]
        firsts = run_starts(keys)
        self._keys, self._offsets = keys[firsts], np.append(firsts, len(keys))
        self.first_entries: Ints = entries[firsts]
        """For each surname, the lexicon's entry for one of its bearers."""
        self.bearer_counts: Ints = np.diff(self._offsets)
        self._bearers = arrays["entry_concepts"][entries]
        by_bearer = stable_order(self._bearers)
        self._borne_offsets = narrowest(group_offsets(self._bearers, len(arrays["kinds"])))
        self._borne = np.arange(len(firsts), dtype=np.int32).repeat(self.bearer_counts)[by_bearer]

    def numbers(self, word_keys: Ints) -> Ints:
        """-1 for a word that is no surname."""
        places, is_surname = find(self._keys, word_keys)
        return np.where(is_surname, places, -1)

    def bearers(self, surnames: Ints) -> tuple[Ints, Ints]:
        """Pairs of an index into `surnames` and a concept."""
        owners, places = members(self._offsets, surnames)
        return owners, self._bearers[places]

    def borne_by(self, concepts: Ints) -> tuple[Ints, Ints]:
        """Pairs of an index into `concepts` and a surname."""
        owners, places = members(self._borne_offsets, concepts)
        return owners, self._borne[places]
