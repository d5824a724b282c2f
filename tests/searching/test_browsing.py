"""Fields, facets, pages, copies, previews and completion."""

from pathlib import Path

import pytest

from ontolens import Filter, Monitor, SearchOptions
from ontolens.errors import CancelledError, LibraryError, QueryError
from ontolens.query.parsing import parse
from tests.libraries import found, iri


@pytest.mark.parametrize(
    ("query", "files"),
    [
        ("title:albatross", "albatross"),
        ("title:copper", ""),
        ('TITLE:"northern kestrel"', "kestrel"),
        ("title:(meridian OR kestrel)", "meridian kestrel"),
        ("trondheim -title:kestrel", "meridian"),
        ("name:vitamin", "vitamin"),
        ("name:costs.xlsx", "costs"),
        ("name:costs.pdf", ""),
        ("type:pdf", "paper"),
        ("type:word", "report misnamed"),
        ("type:.XLSX", "costs"),
        ("type:(pdf OR xlsx)", "paper costs"),
        ("type:zip", "memo"),
        ("pumps type:txt", "pumps memo"),
        ("pumps -type:txt -folder:office", "letter"),
        ("folder:parts", "xr200 later"),
        ("folder:docs/PARTS valve", "xr200"),
        ("folder:part", ""),
        ("author:field type:eml", "letter"),
        ("date:2021-03-04 folder:mail", "letter"),
        ("date:2020..2021 folder:mail", "letter"),
        ("date:<=2021-03 folder:mail", "letter"),
        ("date:<2021-03-04 folder:mail", ""),
        ("date:>2021 folder:mail", ""),
        ('concept:"Adaeze Okafor"', "albatross meridian"),
        (f"concept:<{iri('Lindqvist')}>", "kestrel"),
        ("concept:ships -concept:trondheim", "albatross"),
        ("concept:nobody", ""),
    ],
)
def test_fields_choose_documents(library, query, files):
    assert set(found(library, query)) == set(files.split())


def test_a_filter_is_the_same_as_its_field(library):
    assert found(library, "pumps", filters=(Filter("type", "txt"),)) == found(library, "pumps type:txt")
    assert found(library, "", filters=(Filter("folder", "parts"),)) == ["later", "xr200"]
    for bad, cause in ((Filter("colour", "red"), "Choose from"), (Filter("date", "2021-13"), "not a date")):
        with pytest.raises(QueryError, match=cause):
            library.search("pumps", filters=(bad,))


@pytest.mark.parametrize("fold_copies", [False, True])
@pytest.mark.parametrize(
    "query", ["pumps", "Okafor ship", "-zebra", "gateaux boxed", "folder:office", "budget"]
)
def test_each_facet_counts_what_its_filter_leaves(library, query, fold_copies):
    facets = library.facets(query, SearchOptions(fold_copies=fold_copies))
    assert facets["type"]
    everything = set(found(library, query))
    for value in (it for values in facets.values() for it in values):
        narrowed = found(library, query, filters=(value.filter,), fold_copies=fold_copies)
        assert len(narrowed) == value.count > 0, value
        assert set(narrowed) <= everything


@pytest.mark.parametrize("ranker", ["auto", "scrd", "bm25"])
def test_pages_are_slices_of_one_order(library, ranker):
    whole = library.search("rivet plate", ranker=ranker, top=300)
    pages = [library.search("rivet plate", ranker=ranker, top=70, offset=it) for it in range(0, 350, 70)]
    assert [hit for page in pages for hit in page.hits] == list(whole.hits)
    assert [it.rank for it in whole.hits] == list(range(1, 261))
    assert {page.total for page in pages} == {260}
    ranked = library.rank("rivet plate", SearchOptions(ranker=ranker, top=300))
    assert ranked == [(it.id, it.relevance) for it in whole.hits]


def test_copies_fold_into_one_hit(library):
    result = library.search("gateaux", fold_copies=True)
    [hit] = result.hits
    assert result.total == 1
    assert {Path(it).stem for it in (hit.id, *hit.copies)} == {"utf-8", "utf-16", "cp1252"}
    assert library.info(hit.copies[0]).kind == hit.kind


def test_a_preview_marks_every_concept_and_those_of_the_query(library):
    [hit] = library.search("copper").hits
    preview = library.preview(hit.id, "Okafor copper")
    seen = {
        (preview.text[it.start : it.end], it.concept and it.concept.iri, it.in_query)
        for it in preview.highlights
    }
    assert seen == {
        ("Valparaíso", iri("Valparaiso"), False),
        ("Adaeze Okafor", iri("Okafor"), True),
        ("copper", None, True),
    }


def test_references_are_listed_and_can_be_previewed(library):
    [hit] = library.search("copper").hits
    references = library.references(hit.id)
    assert [it.id for it in references] == list(hit.references)
    assert ([it.title for it in references], hit.importance) == (["one.txt", "two.txt"], 1.0)
    assert library.preview(references[0].id, is_reference=True).text == references[0].opening


def test_an_unknown_document_is_named(library):
    assert library.info("nothing") is None
    for call in (library.preview, library.references, library.work.star):
        with pytest.raises(LibraryError, match="no document nothing"):
            call("nothing")


@pytest.mark.parametrize(
    ("typed", "completions"),
    [
        ("ships of Adaeze Ok", [("Adaeze Okafor", 9)]),
        ("lindq", [("Maren Lindqvist", 0)]),
        ("to valparai", [("Valparaíso", 3)]),
        ("北", [("北京", 0)]),
        ("Adaeze ", []),
        ("", []),
    ],
)
def test_names_are_completed(library, typed, completions):
    assert [(it.concept.label, it.start) for it in library.complete(typed)] == completions


def test_a_search_can_be_cancelled(library):
    with pytest.raises(CancelledError):
        library.search("pumps", monitor=Monitor(cancelled=lambda: True))
    with pytest.raises(CancelledError):
        parse("pu*", library.snapshot, SearchOptions(), Monitor(cancelled=lambda: True))
