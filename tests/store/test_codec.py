"""Stock Whoosh is the oracle, for Whoosh over our segments and for our own evaluation of its queries."""

import random
import string
from itertools import combinations_with_replacement, product

import pytest
from whoosh import analysis, fields, query, scoring
from whoosh.filedb.filestore import RamStorage
from whoosh.reading import MultiReader
from whoosh.searching import Searcher

from ontolens.query.matching import Matcher
from ontolens.store.check import faults_in
from ontolens.store.segment import Segment, merge_segments
from ontolens.store.terms import stem_key, word_key
from tests.store.segments import indexed

# With letters in order no word is a swap away from another, which we count as one edit and Whoosh as two.
WORDS = ["".join(it) for size in (1, 3, 4) for it in combinations_with_replacement("abcd", size)]
RNG = random.Random(0)
RNG.shuffle(WORDS)


def words(rng, count):
    return rng.choices(WORDS, [1 / rank for rank in range(1, len(WORDS) + 1)], k=count)


DOCUMENTS = [
    (" ".join(words(RNG, RNG.randrange(4))), " ".join(words(RNG, RNG.randrange(25)))) for _ in range(150)
]
DELETED = set(RNG.sample(range(150), 30))


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    return indexed(tmp_path_factory.mktemp("codec"), DOCUMENTS, 40, DELETED)


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    every_word = fields.TEXT(analysis.SpaceSeparatedTokenizer())
    schema = fields.Schema(row=fields.STORED, title=every_word, text=every_word)
    index = RamStorage().create_index(schema)
    with index.writer() as writer:
        for row, (title, body) in enumerate(DOCUMENTS):
            if row not in DELETED:  # the filler keeps phrases from running on into the body
                writer.add_document(row=row, title=title, text=f"{title} {'_________ ' * 9}{body}")
    with index.searcher() as searcher:
        yield searcher


def term(rng, field):
    return query.Term(field, *words(rng, 1))


def phrase(rng, field):
    return query.Phrase(field, words(rng, rng.randint(2, 3)))


def proximity(rng, field):
    return query.Phrase(field, words(rng, rng.randint(2, 3)), slop=rng.randint(2, 6))


def wildcard(rng, field):
    return query.Wildcard(field, "".join(rng.sample([*rng.choices("abcd", k=2), *rng.choices("*?", k=2)], 4)))


def fuzzy(rng, field):
    return query.FuzzyTerm(field, rng.choice(WORDS), maxdist=rng.randint(1, 2), prefixlength=0)


def boolean(rng, field, depth=2):
    if not depth:
        return rng.choice([term, term, phrase, wildcard])(rng, rng.choice(["text", field]))
    first, second = (boolean(rng, field, rng.randrange(depth)) for _ in range(2))
    # Whoosh's AndNot and bare Not are themselves wrong.
    return rng.choice(
        [query.And([first, second]), query.Or([first, second]), query.And([first, query.Not(second)])]
    )


@pytest.mark.parametrize("make", [term, phrase, proximity, wildcard, fuzzy, boolean])
def test_matches_equal_those_of_stock_whoosh(snapshot, stock, make):
    rng, with_hits = random.Random(1), 0
    ours = Searcher(MultiReader(snapshot.documents.whoosh_readers()), scoring.Frequency())
    for _ in range(80):
        clause = make(rng, rng.choice(["text", "text", "title"]))
        expected = {stock.stored_fields(it)["row"] for it in stock.docs_for_query(clause)}
        assert set(Matcher(snapshot).mask(clause).nonzero()[0].tolist()) == expected, clause
        assert set(ours.docs_for_query(clause)) == expected, clause
        with_hits += bool(expected)
    assert with_hits > 20


def test_whoosh_reads_the_stored_text(snapshot):
    reader = MultiReader(snapshot.documents.whoosh_readers())
    assert reader.doc_count() == len(DOCUMENTS) - len(DELETED)
    assert [tuple(reader.stored_fields(row).values()) for row in range(len(DOCUMENTS))] == DOCUMENTS


def test_a_merged_segment_is_byte_for_byte_the_one_built_directly(snapshot, tmp_path):
    documents = snapshot.documents
    parts = [
        (it.segment, documents.live[it.base : it.base + it.record.rows].nonzero()[0])
        for it in documents.parts
    ]
    merge_segments(tmp_path / "merged", parts, snapshot.language)
    direct = indexed(
        tmp_path / "direct", [it for row, it in enumerate(DOCUMENTS) if row not in DELETED], 1000
    )
    assert faults_in(direct) == []
    merged, built = Segment(tmp_path / "merged").file.arrays, direct.documents.parts[0].segment.file.arrays
    assert merged.keys() == built.keys()
    for name in (it for it in built if not it.startswith("record_id")):
        assert merged[name].tobytes() == built[name].tobytes(), name


def test_no_word_shares_a_key_with_a_stem():
    texts = ["".join(it) for size in (1, 2, 3) for it in product(string.ascii_lowercase, repeat=size)]
    assert len({*map(word_key, texts), *map(stem_key, texts)}) == 2 * len(texts)
