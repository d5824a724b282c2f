"""What a table's headings mean, and where its header row is."""

import re
from dataclasses import dataclass

from ontolens.ontology.loading.extraction.values import is_data
from ontolens.ontology.loading.readers.grids import Grid, Row
from ontolens.ontology.loading.vocabulary import NAMESPACES, expand, made_up_iri, split_camel_case

MAX_HEADING_WORDS = 10

_MEANINGS = {
    "rdf:type": r"types?|class(es)?|kind|categor(y|ies)|a|is an?|isa|instance of|has type|类型|类别",
    "rdfs:subClassOf": r"(is )?(an? )?(sub ?class|sub ?type|kind|type) of|(super ?|parent )class(es)?",
    "skos:broader": r"(has )?(broader|parents?)( (terms?|concepts?|category|id))?|bt|上位词",
    "skos:narrower": r"(has )?(narrower|child|children)( (terms?|concepts?|id))?|nt|下位词",
    "skos:related": r"related( (to|terms?|concepts?))?|rt",
    "skos:altLabel": r"uf",
    "owl:sameAs": r"same as",
}
_NAME = re.compile(r"(pref |preferred |full )?(name|label|term)s?|concept|thing|entity|名称|名字")
_NAME_PARTS = re.compile(r"(first|given) name"), re.compile(r"(last|family) name|surname")
_ID = re.compile(r"(\w+ )?id|identifier|iri|uri|code")
_TRIPLE = [
    re.compile(r"subject|source|from|head|s|(entity|node) ?1|主语|主体"),
    re.compile(r"relation(ship)?( type)?|predicate|property|verb|edge|link|p|谓语|关系"),
    re.compile(r"object|target|to|tail|value|o|(entity|node) ?2|宾语|客体"),
]
_VERB = re.compile(r"(is|has) \w+( \w+)?|\w+ (of|by)|(rdfs?|skos):.+|type|broader")
_FOOTNOTE = re.compile(r"(source|note|exported|generated|printed)s?(:| on | by | from | \d)", re.IGNORECASE)
_SHAPES = 'Head its columns "subject, relation, object", or "name" and one heading for each relation.'


def words_of(heading: str) -> str:
    return " ".join(re.sub(r"[_-]|\(s\)", " ", split_camel_case(heading)).lower().split()).strip(":*? ")


def standard_meaning(words: str) -> str:
    return next((term for term, pattern in _MEANINGS.items() if re.fullmatch(pattern, words)), "")


def predicate_for(heading: str) -> str:
    prefix, _, name = heading.partition(":")
    if name.startswith("//"):
        return heading
    if prefix in NAMESPACES and name.isalnum():
        return expand(heading)
    words = words_of(heading) or heading
    return expand(term) if (term := standard_meaning(words)) else made_up_iri("relation", words)


@dataclass(frozen=True, slots=True)
class Table:
    grid: Grid
    headings: dict[int, str]
    """By column."""
    rows: list[Row]

    def column(self, pattern: re.Pattern[str]) -> int | None:
        return next(
            (place for place, text in self.headings.items() if pattern.fullmatch(words_of(text))), None
        )

    def triple_columns(self) -> list[int]:
        """Of subject, relation and object; none if the table has a row for each thing."""
        subject, relation, target = (self.column(pattern) for pattern in _TRIPLE)
        if subject is not None and target is not None:
            relation = self.column(re.compile("label|type")) if relation is None else relation
            if relation is not None and self.column(re.compile("name")) is None:
                return [subject, relation, target]
        places = list(self.headings)
        is_between = len(places) == 3 and words_of(self.headings[places[1]]) in ("relation", "predicate")
        return places if is_between else []

    def name_column(self) -> int:
        named = self.column(_NAME)
        first = next(
            (
                place
                for place, heading in self.headings.items()
                if not _ID.fullmatch(words_of(heading))
                and not standard_meaning(words_of(heading))
                and (
                    words_of(heading).endswith(("name", "title"))
                    or not all(is_data(row[place]) for row in self.rows)
                )
            ),
            next(iter(self.headings)),
        )
        return first if named is None else named

    def id_column(self) -> int | None:
        """Only the first column can be: a later one such as "supplier id" refers to other things."""
        place, heading = next(iter(self.headings.items()))
        words = words_of(heading)
        if _ID.fullmatch(words) and not standard_meaning(words) and place != self.name_column():
            return place
        return self.column(re.compile("id|iri|uri"))

    def row_class(self) -> str:
        """A first column headed "Supplier" or "Supplier name" lists suppliers."""
        words = words_of(self.headings[self.name_column()])
        if _NAME.fullmatch(words) or _ID.fullmatch(words) or _TRIPLE[0].fullmatch(words):
            return ""
        return re.sub(r"(^| )(name|title|label)$", "", words)


def find_table(grid: Grid) -> Table | None:
    """None where the grid holds only notes or prose."""
    top = grid.rows[:50]
    width = max(len(row.filled) for row in top)
    for place, row in enumerate(top):
        filled = row.filled
        known = any(pattern.fullmatch(words_of(cell)) for pattern in (_NAME, _TRIPLE[1]) for cell in filled)
        is_caption = filled[0].endswith(":") and not filled[-1].endswith(":")
        if is_caption or (len(filled) == 1 and not (known and width == 1)):
            continue
        if not known and not grid.is_plainly_a_table:
            continue
        if known or (2 * len(filled) > width and all(map(_is_heading, filled))):
            return _table(grid, row, grid.rows[place + 1 :], known)
        if len(filled) == width and not any(map(_is_prose, filled)):
            raise grid.error("this row is not a header, and the table needs one", _SHAPES, row)
    return None


def _is_heading(cell: str) -> bool:
    return cell == "#" or not (is_data(cell) or _is_prose(cell))


def _is_prose(cell: str) -> bool:
    words = len(cell.split())
    return words > MAX_HEADING_WORDS or (words > 2 and cell.endswith((".", "!")))


def _table(grid: Grid, header: Row, below: list[Row], known: bool) -> Table:
    rows = [row for row in below if row.filled != header.filled]
    while len(header.filled) > 1 and rows and _is_footer(rows[-1]):
        rows.pop()
    headings = {place: cell for place, cell in enumerate(header.cells) if cell}
    for row in rows:
        for place, cell in enumerate(row.cells):
            if cell and place not in headings and not (place < min(headings) and cell.isdecimal()):
                remedy = "Give the column a heading, or put quotes round a cell that holds the separator."
                raise grid.error(f'"{cell[:40]}" is in a column with no heading', remedy, row)
    table = _with_full_names(Table(grid, headings, rows))
    if table.triple_columns() or known:
        return table

    middle = list(headings)[1]
    recurs = any(row[place] == heading for row in rows for place, heading in headings.items())
    has_verbs = len(headings) == 3 and any(_VERB.fullmatch(words_of(row[middle])) for row in rows)
    if recurs and has_verbs:
        return Table(
            grid, dict(zip(headings, ("subject", "relation", "object"), strict=True)), [header, *below]
        )
    if recurs or has_verbs:
        raise grid.error("it is unclear whether this row is a header", _SHAPES, header)
    return table


def _with_full_names(table: Table) -> Table:
    given, family = (table.column(pattern) for pattern in _NAME_PARTS)
    if given is None or family is None or table.column(_NAME) is not None:
        return table
    end = max(table.headings) + 1
    rows = [
        Row(row.line, [*map(row.__getitem__, range(end)), f"{row[given]} {row[family]}".strip()])
        for row in table.rows
    ]
    return Table(table.grid, table.headings | {end: "name"}, rows)


def _is_footer(row: Row) -> bool:
    first, *others = row.filled
    if re.fullmatch(r"(grand )?totals?|sum", words_of(first)):
        return all(map(is_data, others))
    return not others and bool(_FOOTNOTE.match(first))
