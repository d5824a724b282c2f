"""The little English grammar that is needed to fit an ontology's labels into a sentence."""

import re
from functools import lru_cache

from ontolens.ontology.model import Relation

_PREPOSITION = r"(?:about|after|against|as|at|before|by|for|from|in|into|of|on|over|to|under|with|within)"
_ENDS_OPEN = re.compile(rf"(?:.* )?{_PREPOSITION}", re.IGNORECASE)
_PARTICIPLE = re.compile(r"\w{2,}(?:ed|ing)", re.IGNORECASE)
_NAMES_OBJECT = re.compile(rf"(?:(?:\w+ed|made) )?{_PREPOSITION} (.+)", re.IGNORECASE)  # "made from grape"
_VERB = re.compile(r"\w+[^isu]s(?: .*)?", re.IGNORECASE)
_NOUN_OF = re.compile(r"(?!\w+ed |made ).+ of", re.IGNORECASE)  # "part of"
_IRREGULAR_PLURALS = {"person": "people", "man": "men", "woman": "women", "child": "children"}


@lru_cache(1024)
def plural(noun: str) -> str:
    head, of, tail = noun.partition(" of ")
    first, space, last = head.rpartition(" ")
    if last.lower() in _IRREGULAR_PLURALS:
        last = last[0] + _IRREGULAR_PLURALS[last.lower()][1:]
    elif re.search(r"(ss|us|x|z|ch|sh)$", last):
        last += "es"
    elif re.search(r"[^aeiou]y$", last):
        last = last[:-1] + "ies"
    elif re.search(r"[a-rt-zA-Z]$", last):
        last += "s"
    return first + space + last + of + tail


def with_article(noun: str) -> str:
    return f"an {noun}" if re.match(r"[aeio]|u(?![nrst][aeiou])", noun, re.IGNORECASE) else f"a {noun}"


@lru_cache(1024)
def role_of(relation: Relation) -> str:
    """A noun for the relation's object, if any of its names gives one: "director", "genre"."""
    for name in (relation.label, *relation.names):
        is_inverses = name == relation.inverse_label
        if is_inverses or not name.isascii() or re.search("[a-z][A-Z]|_", name) or _ENDS_OPEN.fullmatch(name):
            continue
        if named := _NAMES_OBJECT.fullmatch(name):
            return named[1]
        if name.startswith("has ") or not (
            _PARTICIPLE.fullmatch(name) or _VERB.fullmatch(name) or name[:3] == "is "
        ):
            return name.removeprefix("has ")
    return ""


@lru_cache(1024)
def as_modifier(label: str, many: bool) -> str:
    """The label as it would follow a noun: "directed by", "with genre", "that cause", "that is part of"."""
    if label.startswith("has "):
        return f"with {label.removeprefix('has ')}"
    if _VERB.fullmatch(label):
        verb, space, rest = label.partition(" ")
        bare = re.sub(r"(?<=ss|ch|sh)es$|s$", "", re.sub(r"(?<=..)ies$", "y", verb))
        return f"that {bare if many else verb}{space}{rest}"
    bare = _without_copula(label)
    if _NOUN_OF.fullmatch(bare):
        return f"that {'are' if many else 'is'} {bare}"
    describes = _ENDS_OPEN.fullmatch(bare) or _PARTICIPLE.fullmatch(bare) or _NAMES_OBJECT.fullmatch(bare)
    return bare if describes or bare != label or not label.isascii() else f"with {label}"


@lru_cache(1024)
def as_predicate(label: str, many: bool) -> str:
    """The label as it would end a clause: "is directed by", "causes", "is tagged with"."""
    if _VERB.fullmatch(label):
        return as_modifier(label, many).removeprefix("that ")
    bare = _without_copula(label)
    ending = " with" if re.fullmatch(r"\w+ed", bare) else ""
    return f"{'are' if many else 'is'} {bare}{ending}"


def shares_a_root(noun: str, label: str) -> bool:
    """Whether the label would only repeat the noun, as "tagged" does "tag"."""
    root = noun.rpartition(" ")[2].lower()
    return len(root) > 2 and any(word.startswith(root) for word in label.lower().split())


def _without_copula(label: str) -> str:
    return "related to" if label == "related" else label.removeprefix("is ")
