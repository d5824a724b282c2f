"""Queries with their judged documents, matched to a library. Whatever doesn't match is reported."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from ontolens.errors import SourceError
from ontolens.evaluation.queries import read_query_lines
from ontolens.evaluation.tables import QUERY_ID_NAMES, Shape, plain_number, read_records, read_text
from ontolens.library import Library
from ontolens.source_changes import PathLike, absolute

MAX_GRADE = 100_000
_NAMED_IN_A_WARNING = 5
_PAIR = {
    "query": (*QUERY_ID_NAMES, "topic", "query"),
    "document": ("corpusid", "docid", "documentid", "docno", "pid", "document", "doc", "file", "path"),
}
_GRADES = Shape(
    _PAIR | {"grade": ("relevance", "rel", "grade", "score", "label", "judgment", "judgement", "relevant")},
    [("query", "document", "grade"), ("query", "", "document", "grade")],
    "a query's id, a document's id and a grade, as under the header \"query-id corpus-id score\"",
)
_RANKS = Shape(
    _PAIR | {"rank": ("rank", "position", "place", "order")},
    [("query", "document"), ("query", "document", "rank"), ("query", "", "document", "rank", "", "")],
    "a query's id, a document's id and perhaps its rank, as under the header \"query-id corpus-id rank\"",
)
_GRADE_WORDS = {"yes": 1, "true": 1, "relevant": 1, "no": 0, "false": 0, "not relevant": 0}

_Numbers = dict[str, dict[str, int]]


class JudgedQuery(NamedTuple):
    id: str
    text: str
    grades: tuple[tuple[str, int], ...]
    """Document ids with their grades. 1 or more is relevant, and higher is better."""


@dataclass(frozen=True, slots=True)
class Judgments:
    queries: tuple[JudgedQuery, ...]
    missing_documents: tuple[str, ...] = ()
    """Judged, but not in the library. They count as not found."""
    missing_queries: tuple[str, ...] = ()
    """Judged, but with no text. They are left out."""
    unjudged_queries: tuple[str, ...] = ()
    """They are left out."""
    bad_lines: tuple[str, ...] = ()
    files: tuple[str, ...] = ()

    def by_text(self) -> dict[str, dict[str, int]]:
        """As `library.work.import_judgments` takes them."""
        grades: _Numbers = {}
        for query in self.queries:
            grades.setdefault(query.text, {}).update(query.grades)
        return grades

    def warnings(self) -> list[str]:
        hopeless = [it.id for it in self.queries if all(grade < 1 for _, grade in it.grades)]
        gaps = {
            "Judged documents that the library lacks, counted as not found": self.missing_documents,
            "Judged queries that have no text, left out": self.missing_queries,
            "Queries that have no judgments, left out": self.unjudged_queries,
            "Queries that have no relevant document, counted as 0": hopeless,
        }
        return [*self.bad_lines, *(f"{what}: {some_of(ids)}." for what, ids in gaps.items() if ids)]


def some_of(ids: Sequence[str]) -> str:
    more = ", …" if len(ids) > _NAMED_IN_A_WARNING else ""
    return f"{len(ids):,} ({', '.join(ids[:_NAMED_IN_A_WARNING])}{more})"


def read_judgments(library: Library, queries: PathLike, qrels: PathLike) -> Judgments:
    return _with_queries(library, queries, qrels, _read_numbers(qrels, _GRADES, "grade"))


def read_ideal_order(library: Library, queries: PathLike, order: PathLike) -> Judgments:
    """The order is held as grades, which fall as the rank rises. Equal ranks are ties."""
    grades = {}
    for query, ranks in _read_numbers(order, _RANKS, "rank").items():
        by_rank = {rank: grade for grade, rank in enumerate(sorted(set(ranks.values()), reverse=True), 1)}
        grades[query] = {document: by_rank[rank] for document, rank in ranks.items()}
    return _with_queries(library, queries, order, grades)


def saved_judgments(library: Library) -> Judgments:
    """Those made while searching, or imported. The queries are numbered in alphabetical order."""
    saved = sorted(library.work.judgments().items())
    if not saved:
        raise SourceError("This library has no judgments yet. Mark some results, or give judgment files.")
    numbered = {str(number): it for number, it in enumerate(saved, 1)}
    return match_judgments(
        library, {key: it[0] for key, it in numbered.items()}, {key: it[1] for key, it in numbered.items()}
    )


def match_judgments(
    library: Library, texts: Mapping[str, str], grades: Mapping[str, Mapping[str, int]]
) -> Judgments:
    """From texts and grades by query id. A file may be named by any end of its path that is its alone."""
    graded = _pairing([it for it in grades if grades[it]], texts)
    if not graded:
        raise SourceError(
            f"No query has judgments. Queries: {some_of(list(texts))}. Judged: {some_of(list(grades))}."
        )
    present = library.snapshot.documents.rows_by_id
    named = list(dict.fromkeys(document for key in graded.values() for document in grades[key]))
    ids = _library_ids([it for it in named if it not in present], present)
    missing = [it for it in named if it not in present and it not in ids]
    if len(missing) == len(named):
        raise SourceError(f"The library has none of the judged documents: {some_of(missing)}.")
    queries = []
    for query, key in graded.items():
        matched: dict[str, int] = {}
        for name, grade in grades[key].items():
            if abs(grade) > MAX_GRADE:
                raise SourceError(
                    f"The grade of {name} for query {query} is past the limit of {MAX_GRADE:,}."
                )
            if matched.setdefault(ids.get(name, name), grade) != grade:
                raise SourceError(f"{ids.get(name, name)} is judged twice for query {query}, differently.")
        queries.append(JudgedQuery(query, texts[query], tuple(matched.items())))
    used = set(graded.values())
    return Judgments(
        tuple(queries),
        tuple(missing),
        tuple(it for it in grades if it not in used),
        tuple(it for it in texts if it not in graded),
    )


def _pairing(judged: Iterable[str], queries: Mapping[str, str]) -> dict[str, str]:
    """For each query, the id under which it is judged."""
    exact = set(judged)
    loose = {plain_number(it): it for it in sorted(exact) if it not in queries}
    found = {it: it if it in exact else loose.get(plain_number(it)) for it in queries}
    return {query: key for query, key in found.items() if key is not None}


def _library_ids(names: Sequence[str], present: Iterable[str]) -> dict[str, str]:
    """The documents that these other names can only mean."""
    candidates: dict[str, set[str]] = defaultdict(set)
    for document in present if names else ():
        parts = _comparable(document).split("/")
        ends = ["/".join(parts[at:]) for at in range(len(parts))] if os.path.isabs(document) else []
        for end in (_comparable(document), *ends, *(os.path.splitext(it)[0] for it in ends)):
            candidates[plain_number(end)].add(document)
    matches = {
        it: candidates.get(plain_number(_comparable(it))) or candidates.get(_comparable(unquote(it)), set())
        for it in names
    }
    return {name: min(found) for name, found in matches.items() if len(found) == 1}


def _comparable(name: str) -> str:
    return normalize("NFC", name).replace("\\", "/").removeprefix("./")


def _with_queries(library: Library, queries: PathLike, judged: PathLike, grades: _Numbers) -> Judgments:
    files = absolute([queries, judged])
    lines = list(read_query_lines(Path(files[0])))
    bad_lines = tuple(it.error for it in lines if it.error)
    texts: dict[str, str] = {}
    for key, text, error in lines:
        if not error and texts.setdefault(key.strip(), text) != text:
            raise SourceError(f"{queries} has two different queries with the id {key}.")
    if not texts:
        raise SourceError(" ".join([f"{queries} has no queries.", *bad_lines[:1]]))
    return replace(match_judgments(library, texts, grades), bad_lines=bad_lines, files=tuple(files))


def _read_numbers(file: PathLike, shape: Shape, column: str) -> _Numbers:
    path = Path(*absolute(file))
    numbers: _Numbers = {}
    for line, cells in read_records(read_text(path), path.name, shape):
        query, document = cells["query"], cells["document"]
        where, known = f"Line {line} of {path.name}", numbers.setdefault(query, {})
        if column not in cells and shape is _GRADES:
            raise SourceError(f"{where} should hold {shape.expected}.")
        text = cells.get(column, str(line))  # with no ranks, the order is that of the lines
        whole = re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,]0{1,2})?", text)
        number = int(whole[1]) if whole else _GRADE_WORDS.get(text.lower()) if shape is _GRADES else None
        if number is None:
            raise SourceError(f'{where} has the {column} "{text}", which is not a whole number.')
        if known.setdefault(document, number) != number:
            raise SourceError(f"{where} gives {document} a second, different {column} for query {query}.")
    return numbers
