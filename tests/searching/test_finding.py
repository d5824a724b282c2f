"""If the word is in the file, search finds it and shows where."""

from pathlib import Path

import pytest

from ontolens.results import NoticeKind
from tests.libraries import found, iri, marked

RANKERS = ["auto", "scrd", "bm25"]


def notices(result):
    return {it.kind for it in result.notices}


@pytest.mark.parametrize("ranker", RANKERS)
@pytest.mark.parametrize(
    ("query", "files"),
    [
        ('"XR-200"', "xr200"),
        ("XR-2*", "xr200"),
        ("XR-?00", "xr200 later"),
        ("C++", "cplusplus"),
        ("C#", "csharp"),
        ('"bank of england"', "central"),
        ("“bank of england”", "central"),
        ('"bank england"~2', "central local"),
        ('"england bank"~2', ""),
        ("bank -of", "local"),
        ("creme", "composed decomposed"),
        ('"cre\u0300me"', "composed decomposed"),
        ("crè*", "composed decomposed"),
        ('"北京"', "meeting"),
        ("北京*", "meeting"),
        ("明天 AND 开会", "meeting"),
        ("あります", "north"),
        ("gateaux", "utf-8 utf-16 cp1252"),
        ('"the naïve déjà-vu of Zürich"', "utf-8 utf-16 cp1252"),
        ("boxed AND heading AND noted AND left", "report misnamed"),
        ("impeller AND 4711", "costs"),
        ("approving", "emoji"),
        ('"approving"', ""),
        ("budget zebra", "emoji"),
        ("budget AND zebra", ""),
        ("bugdet~", "emoji"),
        ("bugde~2", "emoji"),
        ("*dget", "emoji"),
        ("forecast", "Quarterly forecast"),
    ],
)
def test_a_query_finds_these_files_and_no_others(library, query, files, ranker):
    assert set(found(library, query, ranker=ranker)) == ({files} if "Q" in files else set(files.split()))


@pytest.mark.parametrize("ranker", RANKERS)
@pytest.mark.parametrize("query", ["XR-200", "XR200", "xr‑200"])
def test_a_part_number_is_first_however_it_is_written(library, query, ranker):
    assert found(library, query, ranker=ranker)[0] == "xr200"


@pytest.mark.parametrize(
    "query",
    ['"pumps', "(pumps", "pumps)", "pumps *", "pumps AND", "OR pumps", "pumps?", "note: pumps", "pumps NOT",
     "(" * 99 + "pumps", "content-type:plain", "pumps date:soon", "pumps ~", '"" pumps', "pumps - seals",
     '12" pumps and 6" seals'],
)  # fmt: skip
def test_broken_syntax_is_searched_as_its_words(library, query):
    assert "pumps" in found(library, query)
    assert found(library, query) == found(library, query, plain=True)


def test_an_operator_alone_is_a_word_and_a_star_alone_is_nothing(library):
    assert "pumps" in found(library, "AND")
    for query in ("*", "", "  "):
        result = library.search(query)
        assert (result.hits, notices(result)) == ((), {NoticeKind.EMPTY_QUERY})


@pytest.mark.parametrize(
    ("query", "file", "words"),
    [
        ("creme", "composed", ["crème"]),
        ("creme", "decomposed", ["cre\u0300me"]),
        ("hauptstrasse", "street", ["Hauptstraße"]),
        ("oneill", "street", ["O’Neill’s"]),
        ("O'Neill's", "street", ["O’Neill’s"]),
        ("北京", "meeting", ["北京"]),
        ("budget", "emoji", ["budget"]),
        ("viaduct collapse", "long", ["viaduct", "collapsed"]),
        ('"bank of england"', "central", ["Bank of England"]),
        ("bank -zebra", "central", ["Bank"]),
        ("XR200", "xr200", ["XR-200"]),
    ],
)
def test_whole_words_are_highlighted_in_the_snippet_and_the_preview(library, query, file, words):
    [hit] = [it for it in library.search(query).hits if Path(it.id).stem == file]
    assert marked(hit) == words
    preview = library.preview(hit.id, query)
    assert preview.text == Path(hit.path).read_text("utf-8").strip()
    assert [preview.text[it.start : it.end] for it in preview.highlights if it.in_query] == words


@pytest.mark.parametrize(
    ("query", "page"), [("workflow", "page 1"), ("international", "page 2"), ('"long-term"', "page 3")]
)
def test_a_hit_in_a_pdf_names_its_page(library, query, page):
    hit = library.search(query).hits[0]
    assert (hit.location, hit.page) == ("docs/office/paper.pdf", page)


def test_the_encoding_changes_nothing(library):
    hits = library.search("cafe maitre hotel").hits
    assert len(hits) == 3
    assert len({(it.snippet, it.highlights) for it in hits}) == 1


def test_chinese_concept_names_are_recognised_in_queries_and_documents(library):
    result = library.search("在北京的会", ranker="concept")
    assert [it.iri for it in result.concepts] == [iri("Beijing")]
    assert found(library, "concept:北京") == ["meeting"]


def test_a_cyclic_taxonomy_is_searched(library):
    for ranker in ("auto", "scrd", "concept"):
        assert "tug" in found(library, "vessel", ranker=ranker)


def test_titles_and_names_stay_as_typed(library):
    assert library.search("placeholder").hits[0].title == "<b>x</b> =1+1"
    assert [it.concept.label for it in library.complete("züri")] == ['Zürich, "draft"']


def test_unreadable_files_are_listed_and_an_empty_result_says_so(library):
    reasons = {Path(path).name: reason for path, reason in library.status().unsearchable}
    assert reasons.keys() == {"locked.pdf", "truncated.docx", "blank.pdf"}
    assert "password" in reasons["locked.pdf"]
    assert "damaged" in reasons["truncated.docx"]
    [notice] = [it for it in library.search("secret").notices if it.kind == NoticeKind.UNSEARCHABLE]
    assert "3 files" in notice.text


@pytest.mark.parametrize(
    ("query", "suggestion"),
    [
        ("bugdet aproved", "budget approved"),
        ("Maren Lindqvsit", "Maren Lindqvist"),
        ("vesel", "vessel"),
        ('title:bugdet AND "aproved"', 'title:budget AND "approved"'),
        ("budget approving", ""),
        ("bugdet* budge?ts", ""),
        ('folder:"my bugdet"', ""),
        ("qqqqqq", ""),
    ],
)
def test_did_you_mean(library, query, suggestion):
    assert library.search(query).suggestion == suggestion


def test_plain_words_are_offered_only_where_they_would_find_something(library):
    pasted = 'She wrote "the budget was approved" twice'
    assert NoticeKind.TRY_PLAIN in notices(library.search(pasted))
    assert found(library, pasted, plain=True) == ["emoji"]
    assert NoticeKind.TRY_PLAIN not in notices(library.search('"zebra crossing"'))
    assert NoticeKind.TRY_PLAIN not in notices(library.search('"budget approved"'))
