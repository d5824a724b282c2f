"""The literals that people search by: years, codes and short categories."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from ontolens.ontology.loading.triples import Literals, Pairs, Strings
from ontolens.ontology.loading.vocabulary import made_up_iri, property_words, standard_term

MAX_VALUE_LENGTH = 40
MAX_VALUE_WORDS = 4

_TEXT_TYPES = {
    "",
    "rdf:PlainLiteral",
    "rdfs:Literal",
    "schema:Text",
    "xsd:string",
    "xsd:normalizedString",
    "xsd:token",
}
_DATE_TYPE = re.compile(r"xsd:(date|dateTime|dateTimeStamp|gYear|gYearMonth)|schema:Date(Time)?")
_INTEGER_TYPE = re.compile(r"xsd:(\w*[iI]nt(eger)?|long|short)")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(?:(\d{{4}})(?:[-/.]\d\d?[-/.]\d\d?|-(?:0\d|1[0-2])|年(?:\d\d?月(?:\d\d?日)?)?)"
    rf"|(?:\d\d?[-/.]\d\d?[-/.]|(?:\d\d?[ -])?{_MONTH}[ -](?:\d\d?,? )?)(\d{{4}}))"
    r"(?:[T ]\d\d?:.*|Z|[+-]\d\d:\d\d)?",
    re.IGNORECASE,
)
_LEADING_YEAR = re.compile(r"\+?0*([1-9]\d{2,3})(?!\d)")
_NUMBER = r"[-+−~<>≈(]?[$€£¥]? ?[-+]?\.?\d[\d.．,'’ ]*(?:e[-+]?\d+)?"
_UNIT = (
    r"[%‰°$€£¥)]|°[cf]|[kcmµn]?m[23²³]?|[kmµ]?g|[kmgt]b|[km]?(?:w|wh|v|hz|pa|l)|ms|secs?|mins?|hrs?|lbs?|oz|ft"
    r"|mph|rpm|psi|bar|km/h|m/s| (?:[ahkst]|in|mi|usd|eur|gbp|(?:second|minute|hour|day|week|month|year"
    r"|metre|meter|mile|tonne|ton|million|billion)s?)"
)
_NOT_TEXT = re.compile(
    rf"{_NUMBER}(?: ?(?:{_UNIT}))?|(?=.*[.:]\d)[\d\W]*|true|false|yes|no|n/a|null|\W*"
    r"|(?-i:NaN|nan|-?inf|#(?:N/A|[A-Z/0]+[!?]))"
    r"|\S+://\S*|www\.\S+|\S+@\S+\.\w+|\S+\.(?:jpe?g|png|gif|svg|pdf)",
    re.IGNORECASE,
)
_TIME_WORDS = re.compile(r"\b(year|date|born|died|founded|established|released?|published|built|since)\b|年")
_CODE_WORDS = re.compile(
    r"\b(number|no|nr|code|id|identifier|sku|isbn|issn|ean|gtin|zip|postcode|model|serial)\.?$"
)
_AMOUNT_WORDS = re.compile(
    r"\b(number of|count|total|amount|quantity|qty|price|cost|salary|budget|size|length|width|height|depth"
    r"|weight|mass|area|volume|elevation|altitude|population|capacity|speed|power|duration|runtime|score)\b"
)


def is_data(text: str) -> bool:
    """True of numbers, amounts, dates, truth values and addresses, which name nothing."""
    return bool(_NOT_TEXT.fullmatch(text) or _DATE.fullmatch(text))


def _is_short(text: str) -> bool:
    return text[:1].isalnum() and len(text) <= MAX_VALUE_LENGTH and text.count(" ") < MAX_VALUE_WORDS


def _values(texts: Iterable[str], datatype: str, predicate: str) -> dict[str, str]:
    """The value, if any, that each of a predicate's distinct texts stands for."""
    tidy = {text: " ".join(text.split()) for text in texts}
    if _DATE_TYPE.fullmatch(datatype):
        return {text: year[1] for text, date in tidy.items() if (year := _LEADING_YEAR.match(date))}
    if datatype not in _TEXT_TYPES and not _INTEGER_TYPE.fullmatch(datatype):
        return {}
    if standard_term(predicate).startswith("wdt:"):  # Wikidata's strings are other databases' keys
        return {}
    words = property_words(predicate)
    numbers = {number for number in tidy.values() if len(number) <= MAX_VALUE_LENGTH and number.isdecimal()}
    if _AMOUNT_WORDS.search(words):
        numbers = set()
    elif _CODE_WORDS.search(words):
        numbers = {number for number in numbers if len(number) > 2}
    elif _TIME_WORDS.search(words) or all(1500 <= int(number) <= 2100 for number in numbers):
        numbers = {number for number in numbers if len(number) == 4}
    else:
        numbers = set()
    is_prose = 2 * sum(map(_is_short, tidy.values())) < len(tidy)
    values = {}
    for text, value in tidy.items():
        if date := _DATE.fullmatch(value):
            values[text] = date[1] or date[2]
        elif value in numbers or (not is_prose and _is_short(value) and not _NOT_TEXT.fullmatch(value)):
            values[text] = value
    return values


def read_values(
    columns: Iterable[Literals], iris: Strings
) -> tuple[list[tuple[int, Pairs]], Strings, Literals]:
    """Links to new nodes, numbered on from `iris`; the IRIs of those nodes; and their labels."""
    nodes: dict[str, int] = defaultdict(count(len(iris)).__next__)
    labels: dict[str, int] = {}
    links = []
    for column in columns:
        values = _values(dict.fromkeys(column.texts), column.datatype, iris[column.predicate])
        labels |= {value: nodes[made_up_iri("value", value)] for value in dict.fromkeys(values.values())}
        targets = np.array(
            [labels[values[text]] if text in values else -1 for text in column.texts], np.int32
        )
        links.append((column.predicate, np.column_stack([column.subjects, targets])[targets >= 0]))
    named = Literals(-1, np.array(list(labels.values()), np.int32), np.array(list(labels), object))
    return links, np.array(list(nodes), object), named
