"""The names of concepts, ready to be found in text."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ontolens.arrays.file import Arrays
from ontolens.arrays.ops import Ints, Mask, group_offsets, has, narrowest, pack, spread
from ontolens.arrays.strings import StringTable, key_of, keys_of, string_arrays
from ontolens.ontology.model import Kind, Ontology
from ontolens.ontology.name_traits import Spellings, Trait, count_in, counted_capitals
from ontolens.ontology.surnames import Surnames
from ontolens.text.batch import TokenBatch, analyse
from ontolens.text.languages import Language
from ontolens.text.phrase_keys import MAX_PHRASE_WORDS, find_phrases, span_keys
from ontolens.text.spelling import allowed_typos, near_words
from ontolens.text.tokens import Case, Gap


class Matches(NamedTuple):
    """Pairs of a span of tokens and a name that it could be."""

    starts: Ints
    lengths: Ints
    concepts: Ints
    traits: Ints
    is_exact: Mask
    """False where only the singular or plural matches."""
    is_cased: Mask
    """Whether the span has the capitals that the name calls for."""

    def has(self, trait: Trait) -> Mask:
        return (self.traits & trait.value).astype(np.bool_)

    def take(self, chosen: Ints | Mask) -> "Matches":
        return Matches._make(column[chosen] for column in self)


class Lexicon:
    def __init__(self, arrays: Arrays, language: Language) -> None:
        self.language = language
        self.names = StringTable(arrays, "names")
        self.words = StringTable(arrays, "name_words")
        """Every word of every name, sorted."""
        self.name_offsets: Ints = arrays["name_offsets"]
        self.named: Ints = arrays["named"]
        self._arrays = arrays

    @cached_property
    def surnames(self) -> Surnames:
        return Surnames(self._arrays)

    def names_of(self, concept: int) -> list[str]:
        return self.names.between(self.name_offsets[concept], self.name_offsets[concept + 1])

    def match(self, tokens: TokenBatch, surnames: Mask | None = None) -> Matches:
        """`surnames` limits the tokens that may be a surname. One bearer then stands in for all."""
        arrays = self._arrays
        keys = arrays["entry_keys"]
        form_keys = keys_of(self.language.name_forms(tokens.words))
        found = find_phrases(keys, arrays["beginnings"], form_keys, tokens.stream, tokens.gaps < Gap.FIELD)
        senses = arrays["entry_repeats" if surnames is None else "entry_full_names"][found.phrases]
        spans, entries = spread(found.phrases, found.phrases + senses)
        if surnames is not None:
            numbers = self.surnames.numbers(tokens.keys)[tokens.stream[found.starts]]
            lone = (surnames[found.starts] & (found.lengths == 1) & (numbers >= 0)).nonzero()[0]
            spans = np.append(spans, lone)
            entries = np.append(entries, self.surnames.first_entries[numbers[lone]])
        starts, lengths = found.starts[spans], found.lengths[spans]
        traits = arrays["entry_traits"][entries]
        word_keys = span_keys(tokens.keys[tokens.stream], found.starts, found.lengths)[0]
        capitals = count_in(counted_capitals(tokens, self.language), starts, starts + lengths)
        matches = Matches(
            starts,
            lengths,
            arrays["entry_concepts"][entries],
            traits,
            word_keys[spans] == arrays["entry_word_keys"][entries],
            np.select(
                [traits & Trait.ACRONYM.value != 0, traits & Trait.PROPER.value != 0],
                [
                    tokens.cases[starts] == Case.UPPER,
                    (capitals >= arrays["entry_capitals"][entries])
                    & (count_in(tokens.cases != Case.LOWER, starts, starts + lengths) > 0),
                ],
                True,
            ),
        )
        is_broken = count_in(tokens.gaps >= Gap.PUNCTUATION, starts + 1, starts + lengths) > 0
        return matches.take(matches.has(Trait.PUNCTUATED) | ~is_broken)

    def concepts_named(self, name: str) -> list[int]:
        """The concepts of which this is a whole name, whatever its case and number."""
        tokens = analyse([name])
        matches = self.match(tokens)
        is_whole = (matches.lengths == len(tokens.stream)) & ~matches.has(Trait.SURNAME)
        return sorted(set(matches.concepts[is_whole].tolist()))

    def is_given_name(self, word: str) -> bool:
        return has(self._arrays["given_names"], key_of(word))

    def near_words(self, word: str) -> list[str]:
        """Words of names that this could be a typo of, nearest first."""
        candidates = self.words.between(*self.words.prefix_range(word[0]))
        return [near for near, _ in near_words(word, candidates, allowed_typos(word))]

    def starting_with(self, words: list[str]) -> Ints:
        """Names whose first two words, or whose surname, agree with these. The last may be unfinished."""
        bounds = [self.words.prefix_range(word) for word in words[:2]]
        if len(words) == 1:
            low, high = bounds[0][0] << 32, bounds[0][1] << 32
        else:
            low, high = (bounds[0][0] << 32 | second + 1 for second in bounds[1])
        openings = self._arrays["openings"]
        names: Ints = self._arrays["opening_names"][openings.searchsorted(low) : openings.searchsorted(high)]
        return names


def lexicon_arrays(ontology: Ontology, language: Language) -> Arrays:
    by_concept = ontology.named.argsort(kind="stable")
    names = [ontology.names[index] for index in by_concept.tolist()]
    named = ontology.named[by_concept]
    tokens = analyse(names)
    sizes = np.diff(tokens.starts)
    usable = ((sizes > 0) & (sizes <= MAX_PHRASE_WORDS)).nonzero()[0]
    starts, lengths = tokens.starts[usable], sizes[usable]
    is_individual = ontology.kinds[named[usable]] == Kind.INDIVIDUAL
    words = Spellings(tokens, language)
    traits = words.traits(starts, lengths, is_individual)

    # A surname is an entry of its own for the same name, and so is a title without its article.
    bearers = words.surname_bearers(starts, lengths, traits, named[usable], ontology)
    traits[bearers] |= Trait.HAS_SURNAME.value
    last_words, ones = starts[bearers] + lengths[bearers] - 1, np.ones(len(bearers), np.int64)
    surname_traits = words.traits(last_words, ones, ones > 0) | Trait.SURNAME.value
    given_names = _given_names(tokens, starts[bearers], last_words)
    clipped = words.with_spare_article(starts, traits)
    entry_names = np.concatenate([usable, usable[clipped], usable[bearers]])
    starts = np.concatenate([starts, starts[clipped] + 1, last_words])
    lengths = np.concatenate([lengths, lengths[clipped] - 1, ones])
    traits = np.concatenate([traits, traits[clipped], surname_traits])

    keys, beginnings = span_keys(keys_of(language.name_forms(tokens.words))[tokens.stream], starts, lengths)
    order = keys.argsort(kind="stable")
    keys = keys[order]
    firsts, ends = np.arange(len(keys)), keys.searchsorted(keys, "right")
    second_words = np.where(lengths > 1, np.append(tokens.stream, 0)[starts + 1] + 1, 0)
    openings = pack(tokens.stream[starts], second_words)
    by_opening = openings.argsort(kind="stable")
    return {
        **string_arrays("names", names),
        **string_arrays("name_words", tokens.words),
        "named": named,
        "name_offsets": narrowest(group_offsets(named, len(ontology.iris))),
        "beginnings": beginnings,
        "given_names": given_names,
        "entry_keys": keys,
        # Entries with one key stand together, with the surnames last.
        "entry_repeats": narrowest(ends - firsts),
        "entry_full_names": narrowest(count_in(order < len(order) - len(bearers), firsts, ends)),
        "entry_word_keys": span_keys(tokens.keys[tokens.stream], starts, lengths)[0][order],
        "entry_concepts": named[entry_names][order],
        "entry_traits": traits[order],
        "entry_capitals": narrowest(count_in(words.capitals, starts, starts + lengths)[order]),
        "openings": openings[by_opening],
        "opening_names": narrowest(entry_names[by_opening]),
    }


def _given_names(tokens: TokenBatch, firsts: Ints, lasts: Ints) -> Ints:
    """The sorted keys of words that open several people's names, and seldom end one."""
    opens, ends = (np.bincount(tokens.stream[it], minlength=len(tokens.words)) for it in (firsts, lasts))
    return np.sort(tokens.keys[opens > 2 + 2 * ends])
