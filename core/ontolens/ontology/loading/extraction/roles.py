"""What each predicate is for: naming, classifying, relating, or bookkeeping."""

import re
from collections import defaultdict
from enum import IntEnum, auto

from ontolens.ontology.loading.triples import Pairs, Triples, stacked
from ontolens.ontology.loading.vocabulary import property_words, standard_term, terms


class Role(IntEnum):
    # Names come first, from the best to show to the worst.
    PREFERRED = auto()
    LABEL = auto()
    NAME = auto()
    TITLE = auto()
    """The name of what has no other, such as a book. A person's title is a value."""
    SYNONYM = auto()
    HIDDEN = auto()
    CODE = auto()
    TYPE = auto()
    SUBCLASS = auto()
    BROADER = auto()
    NARROWER = auto()
    RELATION = auto()
    EDITORIAL = auto()
    """Of an individual it is a fact (a book's creator); of a class or topic, a note on its entry."""
    REFERENCE = auto()
    """A relation only where the ontology describes its object; otherwise a pointer to elsewhere."""
    NOTE = auto()
    IGNORED = auto()
    """Unlike a note, it says nothing about its sub-properties."""

    @property
    def is_name(self) -> bool:
        return self <= Role.CODE


_TERMS = {
    Role.PREFERRED: "skos:prefLabel skosxl:prefLabel",
    Role.LABEL: "rdfs:label",
    Role.NAME: "schema:name foaf:name dc:title",
    Role.SYNONYM: """skos:altLabel skosxl:altLabel schema:alternateName foaf:nick dc:alternative iao:0000111
        iao:0000118 oboInOwl:hasSynonym oboInOwl:hasExactSynonym oboInOwl:hasRelatedSynonym
        oboInOwl:hasBroadSynonym oboInOwl:hasNarrowSynonym""",
    Role.HIDDEN: "skos:hiddenLabel skosxl:hiddenLabel",
    Role.CODE: "skos:notation oboInOwl:id dc:identifier schema:identifier",
    Role.TYPE: "rdf:type wdt:P31",
    Role.SUBCLASS: "rdfs:subClassOf wdt:P279",
    Role.BROADER: """skos:broader skos:broaderTransitive isothes:broaderGeneric isothes:broaderPartitive
        isothes:broaderInstantial""",
    Role.NARROWER: """skos:narrower skos:narrowerTransitive isothes:narrowerGeneric isothes:narrowerPartitive
        isothes:narrowerInstantial""",
    Role.RELATION: "skos:related",
    Role.EDITORIAL: "schema:creator schema:author schema:dateCreated dc:created",
    Role.REFERENCE: """skos:exactMatch skos:closeMatch skos:broadMatch skos:narrowMatch skos:relatedMatch
        schema:isPartOf schema:contributor""",
    Role.NOTE: """rdfs:comment rdfs:seeAlso rdfs:isDefinedBy skos:note skos:definition skos:scopeNote
        skos:editorialNote skos:changeNote skos:historyNote skos:example skos:inScheme dc:description""",
    Role.IGNORED: """dc:source dc:provenance dc:rights dc:rightsHolder dc:conformsTo dc:format dc:replaces
        dc:isReplacedBy dc:dateAccepted dc:dateSubmitted dc:bibliographicCitation foaf:page foaf:mbox
        foaf:primaryTopic foaf:isPrimaryTopicOf foaf:focus foaf:img schema:sameAs schema:supersededBy
        schema:source schema:mainEntityOfPage schema:domainIncludes schema:rangeIncludes schema:inverseOf""",
}
_STANDARD = {term: role for role, listed in _TERMS.items() for term in terms(listed)}
_BY_PREFIX = {"dc": Role.EDITORIAL, "iao": Role.EDITORIAL} | dict.fromkeys(
    terms("rdf rdfs owl skos skosxl isothes swrl sh prov pav void cc oboInOwl wikibase wdtn"),
    Role.IGNORED,
)

# Predicates that no standard defines are known by their words.
_LANGUAGE = r"(?: (?!id|of|no)(?P<language>[a-z]{2}))?"
_MAIN = r"(has )?((pref|preferred|display|full|primary) )?(name|label)|preferred term|名称|名字"
_OTHER = (
    r"(has )?((alt|alternate|alternative|other|short|common|official|scientific|singular|plural|pref) )+"
    r"(name|label|term|title)s?|(has )?(\w+ )?(synonym|alias|aliase|acronym|abbreviation|nickname)s?"
    r"|aka|also known as|别名|同义词"
)
_NAMING = [
    (re.compile(f"(?:{pattern}){_LANGUAGE}"), role)
    for pattern, role in ((_MAIN, Role.NAME), ("(has )?title", Role.TITLE), (_OTHER, Role.SYNONYM))
]
_BOOKKEEPING = re.compile(
    r"\b(urls?|uri|homepage|website|thumbnail|depiction|xrefs?|see also|wiki page \w+|provenance"
    r"|last (modified|updated|edited))\b|^(has )?(image|logo|photo|licen[cs]e)$"
)
_NOT_A_VALUE = re.compile(
    r"\b(descriptions?|definitions?|comments?|notes?|remarks?|abstract|summary|examples?|caption|slogan|motto"
    r"|e ?mail|(tele)?phone|fax|surname|(given|family|first|middle|last) name"
    r"|wiki(data|pedia)|modified|updated|timestamp)\b"
    r"|^(has )?(version|source)$|^(created|edited)( by| at| on)?$"
    r"|^(creation date|date created)$|描述|备注|定义"
)


def plain_role(iri: str, literal: bool) -> Role:
    """From the IRI alone. With `literal`, its role where the object is a literal."""
    term, words = standard_term(iri), property_words(iri)
    if term in _STANDARD:
        return _STANDARD[term]
    default = _BY_PREFIX.get(term.partition(":")[0], Role.RELATION)
    if literal and default is not Role.IGNORED:
        for pattern, role in _NAMING:
            if pattern.fullmatch(words):
                return role
    if _BOOKKEEPING.search(words) or (literal and _NOT_A_VALUE.search(words)):
        return Role.IGNORED
    return default


def language_in(iri: str) -> str:
    """Of a naming predicate such as nameZh or label_de."""
    matches = (pattern.fullmatch(property_words(iri)) for pattern, _ in _NAMING)
    return next((match["language"] or "" for match in matches if match), "")


class Roles:
    def __init__(self, triples: Triples) -> None:
        self._triples = triples
        self._above = defaultdict(list)
        same = triples.pairs("owl:equivalentProperty")
        for lower, upper in stacked([triples.pairs("rdfs:subPropertyOf"), same, same[:, ::-1]]).tolist():
            self._above[lower].append(upper)
        self.of_links = {predicate: self.of(predicate) for predicate in triples.links}
        self.of_literals = {column.predicate: self.of(column.predicate, True) for column in triples.literals}

    def of(self, predicate: int, literal: bool = False) -> Role:
        iri = self._triples.iris[predicate]
        inherited = None if standard_term(iri) in _STANDARD else self._inherited(predicate)
        return inherited or plain_role(iri, literal)

    def pairs(self, *roles: Role) -> Pairs:
        return stacked(self._triples.links[node] for node, role in self.of_links.items() if role in roles)

    def _inherited(self, predicate: int) -> Role | None:
        """The role of the nearest standard properties above, where that is one that is passed down."""
        seen, level = {predicate}, {predicate}
        while level := {upper for lower in level for upper in self._above.get(lower, ())} - seen:
            seen |= level
            roles = {_STANDARD.get(standard_term(self._triples.iris[node])) for node in level}
            if passed := [role for role in roles if role and (role < Role.RELATION or role is Role.NOTE)]:
                return max(*passed, Role.NAME)
        return None
