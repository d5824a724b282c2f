"""Tables of subject, relation and object, and tables with a row for each thing."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from ontolens.ontology.loading.extraction.roles import Role, plain_role
from ontolens.ontology.loading.extraction.values import is_data
from ontolens.ontology.loading.readers.cells import Cell, key_of, split_cells
from ontolens.ontology.loading.readers.grids import Grid, Row, read_grids
from ontolens.ontology.loading.readers.headings import Table, find_table, predicate_for, words_of
from ontolens.ontology.loading.readers.source import Source
from ontolens.ontology.loading.triples import TripleTable
from ontolens.ontology.loading.vocabulary import expand, made_up_iri, property_words

_IRI = re.compile(r"(https?://|urn:)\S+")
_CODE = re.compile(r"\S*\d\S*")
_LABEL, _TYPE = expand("rdfs:label"), expand("rdf:type")
_TAXONOMY = (Role.TYPE, Role.SUBCLASS, Role.BROADER, Role.NARROWER)


def read_tables(source: Source, triples: TripleTable) -> None:
    """Things with the same name are one, in every sheet and file, unless their rows have different ids."""
    tables = [table for grid in read_grids(source) if (table := find_table(grid))]
    things = _Things(triples)
    subjects = [things.add_rows(table) for table in tables]
    for table, subject_of in zip(tables, subjects, strict=True):
        for heading, cells in _relations(table):
            things.add_statements(
                table.grid, heading, [cell for cell in cells if cell[0].line in subject_of], subject_of
            )
    things.add_labels()


def _relations(table: Table) -> Iterator[tuple[str, list[Cell]]]:
    if columns := table.triple_columns():
        _, relation, target = columns
        cells = defaultdict(list)
        for row in table.rows:
            if row[target] and not row[relation]:
                raise table.grid.error("this row has no relation", "Fill it in, or delete the row.", row)
            if row[target]:
                cells[row[relation]].append((row, row[target]))
        yield from cells.items()
    else:
        keys = table.name_column(), table.id_column()
        for column, heading in table.headings.items():
            if column not in keys:
                yield heading, [(row, row[column]) for row in table.rows if row[column]]


def _is_amounts(values: list[Cell]) -> bool:
    """Words in a column of numbers ("about 12", "unknown") are remarks. A code such as "A12" is not."""
    words = [value for _, value in values if not is_data(value)]
    return 2 * len(words) < len(values) and not any(_CODE.fullmatch(word) for word in words)


class _Things:
    def __init__(self, triples: TripleTable) -> None:
        self._triples = triples
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._by_id: dict[str, dict[str, str]] = defaultdict(dict)
        """For each id, the thing that it stands for in each sheet."""
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)

    def add_rows(self, table: Table) -> dict[int, str]:
        """The thing that each line is about."""
        columns = table.triple_columns()
        name_column, id_column = (columns[0], None) if columns else (table.name_column(), table.id_column())
        row_class = "" if columns else table.row_class()
        rows = []
        ids = defaultdict(set)
        for row in table.rows:
            if name := row[name_column]:
                code = "" if id_column is None else row[id_column]
                rows.append((row, name, code))
                ids[key_of(name)].add(code)
            elif not all(map(is_data, row.filled)):
                cause = f'this row has nothing under "{table.headings[name_column]}"'
                raise table.grid.error(cause, "Fill it in, or delete the row.", row)
        subjects = {}
        for row, name, code in rows:
            if _IRI.fullmatch(code) or len(ids[key_of(name)]) > 1:
                iri = code if _IRI.fullmatch(code) else made_up_iri("thing", f"{key_of(name)} ({code})")
                self._triples.literal(iri, _LABEL, name)
            else:
                iri = self._named(name)
            self._triples.link(iri, _TYPE, self._named(row_class) if row_class else expand("owl:Thing"))
            if code:
                self._triples.literal(iri, expand("skos:notation"), code)
                self._by_id[key_of(code)][table.grid.sheet] = iri
            self._by_name[key_of(name)].add(iri)
            subjects[row.line] = iri
        return subjects

    def add_statements(self, grid: Grid, heading: str, cells: list[Cell], subject_of: dict[int, str]) -> None:
        predicate, words = predicate_for(heading), words_of(heading)
        role = plain_role(predicate, literal=True)
        if role in (Role.IGNORED, Role.NOTE) and predicate != expand("owl:sameAs"):
            return
        # A name, in another language say, is never a list.
        values = cells if role is Role.NAME else split_cells(grid, words, cells, self._by_name.keys())
        by_id = role in _TAXONOMY or property_words(predicate).endswith(" id")
        if role is Role.RELATION and not by_id and _is_amounts(values):
            values = [cell for cell in values if is_data(cell[1]) or key_of(cell[1]) in self._by_name]
        for row, value in values:
            subject = subject_of[row.line]
            if role.is_name and role is not Role.TITLE:
                if any(map(str.isalnum, value)):
                    self._triples.literal(subject, predicate, value)
            elif target := self._referred_to(grid, row, value, by_id):
                self._triples.link(subject, predicate, target)
            elif role not in _TAXONOMY:
                self._triples.literal(subject, predicate, value)

    def add_labels(self) -> None:
        """The commonest spelling of each thing, and of equals the plainest."""
        for iri, uses in self._spellings.items():
            label = min(uses, key=lambda name: (-uses[name], name.isupper(), len(name), name))
            self._triples.literal(iri, _LABEL, label)

    def _referred_to(self, grid: Grid, row: Row, value: str, by_id: bool) -> str:
        """The thing that a cell means, or "" for a number, a date and the like."""
        key, data = key_of(value), is_data(value)
        found = set() if data and not (by_id or _IRI.fullmatch(value)) else self._by_name.get(key, set())
        if not found and key in self._by_id and (by_id or not value.isdecimal()):
            sheets = self._by_id[key]
            found = (
                {sheets[grid.sheet]} if grid.sheet in sheets and len(sheets) == 1 else set(sheets.values())
            )
        if len(found) > 1:
            cause = f'"{value[:60]}" could mean any of {len(found)} rows'
            raise grid.error(cause, "Refer to the row by an id that no other row has.", row)
        if found:
            return next(iter(found))
        return "" if data and not (by_id and _IRI.fullmatch(value)) else self._named(value)

    def _named(self, name: str) -> str:
        if _IRI.fullmatch(name):
            return name
        iri = made_up_iri("thing", key_of(name))
        self._spellings[iri][name] += 1
        return iri
