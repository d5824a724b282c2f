"""Every name of each concept or property, and the one to show."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ontolens.arrays.ops import Ints, Mask, pack, run_starts
from ontolens.ontology.loading.extraction.expressions import matches
from ontolens.ontology.loading.extraction.nodes import text_order
from ontolens.ontology.loading.extraction.roles import Role, Roles, language_in
from ontolens.ontology.loading.triples import Literals, Strings, Triples
from ontolens.ontology.loading.vocabulary import is_camel_case, split_camel_case

NameColumns = list[tuple[Role, Literals]]

_DECORATED = re.compile(r"(?:[~*•†]+ ?|[^\w\s]+ )?(.+?)(?: \([^()]+\)| ?（[^（）]+）)?")
_SEARCHABLE_CODE = re.compile(r"(?=.*\d)(?=.*[^\W\d])[\w.:-]{3,40}")


@dataclass(frozen=True, slots=True)
class Names:
    labels: list[str]
    texts: list[str]
    owners: Ints
    """Sorted."""
    languages: tuple[str, ...]


def rows_of(column: Literals, rows: Mask | list[bool]) -> Literals:
    return replace(column, subjects=column.subjects[rows], texts=column.texts[rows])


def split_literals(triples: Triples, roles: Roles) -> tuple[NameColumns, list[Literals]]:
    """The literals that are names, and those that may be values."""
    names: NameColumns = []
    others, titles = [], []
    for column in triples.literals:
        role = roles.of_literals[column.predicate]
        if role is Role.TITLE:
            titles.append(column)
        elif role is Role.CODE:
            names.append(
                (role, rows_of(column, [bool(_SEARCHABLE_CODE.fullmatch(text)) for text in column.texts]))
            )
        elif role.is_name:
            language = column.language or language_in(triples.iris[column.predicate])
            names.append((role, replace(column, language=language)))
        elif role in (Role.RELATION, Role.EDITORIAL):
            others.append(column)
    for predicate, role in roles.of_links.items():
        if role.is_name and role is not Role.CODE:  # SKOS-XL and early OBO make a node of each name
            owners, nodes = triples.links[predicate].T
            for form in triples.columns("skosxl:literalForm", "rdfs:label"):
                linked, written = matches(nodes, form.subjects)
                names.append((role, replace(form, subjects=owners[linked], texts=form.texts[written])))
    named = triples.mask(*(column.subjects for role, column in names if role < Role.TITLE))
    names += [(Role.TITLE, rows_of(column, ~named[column.subjects])) for column in titles]
    return names, others + [rows_of(column, named[column.subjects]) for column in titles]


def choose_names(
    columns: NameColumns, owner_of: Ints, iris: Strings, language: str, name_in: Callable[[str], str]
) -> Names:
    """`owner_of` maps a node to its place in `iris`, or to -1."""
    wanted = re.split("[-_]", language.lower())[0]
    favourites = [language.lower().replace("_", "-"), wanted, "", "en"]

    def preference(role: Role, tag: str) -> tuple[bool, int, int, str]:
        spellings = (tag, tag.partition("-")[0])
        place = next((i for i, favourite in enumerate(favourites) if favourite in spellings), len(favourites))
        return role > Role.TITLE, place, role, tag

    rows = _Rows()
    readable, named = np.zeros((2, len(iris)), np.bool_)
    languages = set()
    for role, column in columns:
        owners = owner_of[column.subjects]
        texts = np.array([_tidy(text) for text in column.texts[owners >= 0]], object)
        filled = texts != ""
        owners, rank = owners[owners >= 0][filled], preference(role, column.language)
        rows.add((role is Role.CODE, *rank), owners, texts[filled])
        named[owners] |= role is not Role.CODE
        readable[owners] |= role <= Role.TITLE and rank[1] < len(favourites)
        if len(owners) and column.language:
            languages.add(column.language)

    # An IRI made of words also names what has only synonyms, or only labels in other languages.
    owners = (~readable).nonzero()[0]
    texts = np.array([name_in(iri) for iri in iris[owners]], object)
    useful = ~named[owners] | np.array([text.replace(" ", "").isalpha() for text in texts], np.bool_)
    rows.add((False, True, -1, 0, ""), owners[useful], texts[useful])

    owners, texts, ranks = rows.joined()
    sources, variants = _variants(texts)
    owners, texts = np.concatenate([owners, owners[sources]]), np.concatenate([texts, variants])
    ranks = np.concatenate([ranks, np.full(len(sources), ranks.max(initial=0) + 1, ranks.dtype)])
    return Names(*_arrange(owners, texts, ranks), tuple(sorted(languages)))


def _tidy(text: str) -> str:
    tidy = " ".join(text.split())
    return text if tidy == text else tidy  # keeps one copy of the string


class _Rows:
    def __init__(self) -> None:
        self._parts: list[tuple[tuple[object, ...], Ints, Strings]] = []

    def add(self, preference: tuple[object, ...], owners: Ints, texts: Strings) -> None:
        self._parts.append((preference, owners, texts))

    def joined(self) -> tuple[Ints, Strings, Ints]:
        """Owners, texts, and ranks that are least for the names best to show."""
        preferences, owners, texts = zip(*self._parts, strict=True)
        self._parts.clear()
        rank_of = {preference: rank for rank, preference in enumerate(sorted(set(preferences)))}
        ranks = np.array([rank_of[preference] for preference in preferences], np.int32)
        return (
            np.concatenate(owners, dtype=np.int32),
            np.concatenate(texts),
            ranks.repeat(list(map(len, owners))),
        )


def _variants(texts: Strings) -> tuple[Ints, Strings]:
    """Bare and split forms, with the rows that they come from."""
    found = [
        (row, bare)
        for row, text in enumerate(texts)
        if (text[-1] in ")）" or not text[0].isalnum())
        and (match := _DECORATED.fullmatch(text))
        and any(map(str.isalnum, bare := match[1]))
    ]
    found += [
        (row, split_camel_case(text))
        for row, text in enumerate(texts)
        if " " not in text and is_camel_case(text)
    ]
    return np.array([row for row, _ in found], np.int64), np.array([text for _, text in found], object)


def _arrange(owners: Ints, texts: Strings, ranks: Ints) -> tuple[list[str], list[str], Ints]:
    """Ties go by text, so that the order of statements in a file changes nothing."""
    rivals = (np.bincount(owners)[owners] > 1).nonzero()[0]
    rivals = rivals[text_order(texts[rivals])]
    is_new = np.zeros(len(rivals), np.int32)
    is_new[run_starts(texts[rivals])] = 1
    places = np.zeros(len(texts), np.int32)
    places[rivals] = is_new.cumsum()

    keys = pack(owners, places)
    best = np.lexsort((places, ranks, owners))
    labels = texts[best[run_starts(owners[best])]]
    order = keys.argsort()
    kept = order[run_starts(keys[order])]
    return labels.tolist(), texts[kept].tolist(), owners[kept]
