"""Random queries: well-formed ones equal set arithmetic, and no others break the parser."""

import os
import random

import pytest

from ontolens import SearchOptions
from ontolens.errors import QueryError
from ontolens.query.parsing import MAX_QUERY_CHARACTERS, parse
from ontolens.query.syntax import MAX_BRACKET_DEPTH, MAX_PATTERNS, MAX_SLOP
from tests.libraries import FLEET, SHIPS, build, found, json_lines
from tests.store.segments import indexed

WORDS = ["pump", "valve", "seal", "shaft", "motor", "drain"]
RNG = random.Random(0)
TEXTS = {f"r{number}": RNG.choices(WORDS, k=RNG.randint(1, 5)) for number in range(80)}
FRAGMENTS = [
    *'""“()()-*?~:\\[]^._/\'é\u0301\udcff\ud800\0\n😀ﷺİſ',
    *["AND", "OR", "NOT", "~2", "~0", "..", ">=", "title:", "text:", "name:", "type:", "folder:", "date:"],
    *["DATE:", "concept:", "author:", "pump", "valve", "Okafor", "ship", "2024", "XR-200", "C++", "北京"],
    *["a.pdf", "٢٠٢٤", "tıtle:", "ſ:"],
]
UNITS = ["a*", "a?", "*", "(", "()", '"', '"pump" ', "pump OR ", "pump AND seal OR ", "-pump ", "NOT ", "x-"]
UNITS += ["title:", "title:-", "type:md ", "北京", "Adaeze Okafor ship ", "a", " ", "pump~", "\udcff"]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    corpus = json_lines({key: " ".join(words) for key, words in TEXTS.items()})
    return build(
        tmp_path_factory.mktemp("boolean"), {"parts.jsonl": corpus, **SHIPS, "a.txt": "a" * 300}, FLEET
    )


def expression(rng, depth):
    """A query, the records that it should choose, and how tightly its outermost operator binds."""
    if not depth:
        first, second = rng.choices(WORDS, k=2)
        text, needle = rng.choice(
            [
                *((it, first) for it in (first, f'"{first}"', f"{first[:3]}*", f"{first}s")),
                (f'"{first} {second}"', f"{first} {second}"),
            ]
        )
        return text, {key for key, words in TEXTS.items() if needle in " ".join(words)}, 3

    def operand(binding):
        text, chosen, own = expression(rng, rng.randrange(depth))
        return f"({text})" if own < binding or rng.random() < 0.1 else text, chosen

    operator = rng.choice(["AND", "OR", "AND", "OR", "NOT ", "-"])
    if operator in ("NOT ", "-"):
        text, chosen = operand(3)
        return operator + text, TEXTS.keys() - chosen, 2
    binding = int(operator == "AND")
    (left, ours), (right, theirs) = operand(binding), operand(binding)
    return f"{left} {operator} {right}", ours & theirs if binding else ours | theirs, binding


@pytest.mark.parametrize("ranker", ["auto", "scrd", "bm25"])
def test_boolean_queries_equal_set_arithmetic(library, ranker):
    rng = random.Random(ranker)
    for _ in range(200):
        text, chosen, _ = expression(rng, rng.randint(1, 4))
        ranked = library.rank(text, SearchOptions(ranker=ranker, top=1000))
        assert {key for key, _ in ranked} & TEXTS.keys() == chosen, text


def test_any_text_gives_a_result_or_names_a_limit(library):
    rng = random.Random(0)
    assert found(library, 'tıtle:pump "seal"')  # a dotless i matches I when case is ignored
    for _ in range(int(os.environ.get("ONTOLENS_FUZZ", 1000))):
        pieces = rng.choices(FRAGMENTS, k=rng.randint(1, 9))
        text = "".join(piece + rng.choice(["", " "]) for piece in pieces)
        try:
            result = library.search(text, top=2)
        except QueryError as error:
            assert f"at most {MAX_SLOP} apart" in str(error), ascii(text)  # noqa: PT017
        else:
            assert len(result.hits) == min(result.total, 2), ascii(text)
        assert all(it.start <= len(text) for it in library.complete(text))


@pytest.mark.parametrize("unit", UNITS, ids=ascii)
def test_the_longest_queries_are_answered(library, unit):
    text = (unit * MAX_QUERY_CHARACTERS)[: MAX_QUERY_CHARACTERS - 10].rpartition(unit)[0] + 'b "pump"'
    assert library.search(text).query == text


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda size: "pump".ljust(size), MAX_QUERY_CHARACTERS),
        (lambda size: "-(" * size + "pump" + ")" * size, MAX_BRACKET_DEPTH),
        (lambda size: f'"pump seal"~{size}', MAX_SLOP),
        (lambda size: "pu* " * size, MAX_PATTERNS),
    ],
)
def test_a_limit_is_reached_and_then_named(library, make, limit):
    assert found(library, make(limit))
    with pytest.raises(QueryError, match=f"{limit:,}"):
        library.search(make(limit + 1))


def test_an_empty_index_takes_any_clause(tmp_path):
    text = 'a* OR b~ OR "c d" OR -e OR type:pdf OR date:2020 OR concept:x OR folder:y OR author:z'
    assert len(parse(text, indexed(tmp_path, [], 1), SearchOptions()).allowed) == 0
