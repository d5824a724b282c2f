"""Standard namespaces, and the words inside an IRI."""

import re
from unicodedata import normalize
from urllib.parse import quote, unquote

NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "skosxl": "http://www.w3.org/2008/05/skos-xl#",
    "isothes": "http://purl.org/iso25964/skos-thes#",
    "swrl": "http://www.w3.org/2003/11/swrl#",
    "sh": "http://www.w3.org/ns/shacl#",
    "prov": "http://www.w3.org/ns/prov#",
    "pav": "http://purl.org/pav/",
    "void": "http://rdfs.org/ns/void#",
    "cc": "http://creativecommons.org/ns#",
    "dc": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "schema": "https://schema.org/",
    "oboInOwl": "http://www.geneontology.org/formats/oboInOwl#",
    "iao": "http://purl.obolibrary.org/obo/IAO_",
    "wikibase": "http://wikiba.se/ontology#",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "wdtn": "http://www.wikidata.org/prop/direct-normalized/",
    "wdno": "http://www.wikidata.org/prop/novalue/",
}
_PREFIXES = {namespace: prefix for prefix, namespace in NAMESPACES.items()} | {
    "http://schema.org/": "schema",
    "http://purl.org/dc/elements/1.1/": "dc",
}
_STANDARD = re.compile("|".join(map(re.escape, _PREFIXES)))
_CAMEL_HUMP = re.compile(r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_IDENTIFIER = re.compile(r"[A-Z]?[a-z]{2,}(?:[A-Z][a-z]*)+")
_WIKI_NAMESPACE = re.compile(r"^[A-Z][a-z]+:(?=[^\W_])")

BLANK = "_:"


def terms(text: str) -> tuple[str, ...]:
    """For long lists, which read better as running text."""
    return tuple(text.split())


def expand(term: str) -> str:
    """The IRI of a term such as "rdfs:label"."""
    prefix, name = term.split(":", 1)
    return NAMESPACES[prefix] + name


def standard_term(iri: str) -> str:
    """The reverse of `expand`, or "" for an IRI in no standard namespace."""
    match = _STANDARD.match(iri)
    return f"{_PREFIXES[match[0]]}:{iri[match.end() :]}" if match else ""


def made_up_iri(kind: str, text: str) -> str:
    """For what has no IRI of its own. Texts that differ only in letter case share one."""
    return f"urn:ontolens:{kind}:{quote(normalize('NFC', text.casefold()), safe='')}"


def is_camel_case(text: str) -> bool:
    """True of "RadioStation" and "isPartOf", but not of "McDonald" or "iPhone"."""
    return bool(_IDENTIFIER.fullmatch(text))


def split_camel_case(text: str) -> str:
    return _CAMEL_HUMP.sub(" ", text)


def name_in(iri: str) -> str:
    """The IRI's last part, as words."""
    trimmed = iri.rstrip("/#")
    start = max(trimmed.rfind("#"), trimmed.rfind("/"))
    part = unquote(trimmed[(start if start >= 0 else trimmed.rfind(":")) + 1 :])
    part = _WIKI_NAMESPACE.sub("", part)
    # Where words are already set apart, a capital inside one is its spelling: "Paul_McCartney".
    words = part.replace("_", " ") if "_" in part or " " in part else split_camel_case(part)
    return " ".join(words.split()) or iri


def property_words(iri: str) -> str:
    """Such as "has topping", from hasTopping, has_topping or has-topping."""
    return " ".join(split_camel_case(name_in(iri)).replace("-", " ").lower().split()) or iri
