import random

import networkx as nx
import pytest

from ontolens.browsing.neighbourhood import MOST_NEIGHBOURS
from ontolens.errors import QueryError
from tests.libraries import FLEET, PREFIXES, SHIPS, build, iri, write_files

EXTRA = """
:Tug rdfs:subClassOf :Ship ; rdfs:label "tug" .
:Bell rdfs:label "Trondheim", "Éclat of the north"@fr ; :homePort :Valparaiso ; :launched "1998" .
:Mark a :Ship ; rdfs:label "?!" .
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return build(tmp_path_factory.mktemp("fleet"), SHIPS, FLEET + EXTRA)


def labels(entries):
    return [it.concept.label for it in entries]


def walk(concepts, entries, above=()):
    """Every path of the fully opened tree."""
    for entry in entries:
        assert entry.concept not in above
        path, page = (*above, entry.concept), concepts.children(entry.concept.iri)
        assert (entry.children, entry.has_children) == (page.total, bool(page.entries))
        yield path
        yield from walk(concepts, page.entries, path)


def test_roots_and_children_with_their_document_counts(library):
    roots = library.concepts.roots().entries
    assert labels(roots) == ["person", "port", "ship", "Without a class", "Values"]
    assert [it.documents for it in roots] == [3, 3, 3, None, None]
    ships = library.concepts.children(iri("Ship")).entries
    assert labels(ships) == ["tug", "?!", "Grey Albatross", "Meridian Star", "Northern Kestrel"]
    assert [it.documents for it in ships] == [0, 0, 1, 1, 1]


def test_pages_are_slices_of_the_whole(library):
    whole = library.concepts.roots()
    for offset in range(7):
        assert library.concepts.roots(offset, 2) == (whole.entries[offset : offset + 2], 5)


def test_every_concept_is_reachable_and_knows_its_path(library):
    concepts = library.concepts
    paths = [it for it in walk(concepts, concepts.roots().entries) if it[-1].category != "group"]
    assert len({it[-1] for it in paths}) == library.status().concepts
    assert all(concepts.path(it[-1].iri) == it for it in paths)


def test_a_cycle_has_a_root_and_an_end(tmp_path):
    concepts = build(
        tmp_path, {}, f"{PREFIXES} :Ship skos:broader :Vessel . :Vessel skos:broader :Ship ."
    ).concepts
    paths = walk(concepts, concepts.roots().entries)
    assert [[it.label for it in path] for path in paths] == [["Ship"], ["Ship", "Vessel"]]
    assert [it.label for it in concepts.details(iri("Ship")).parents] == ["Vessel"]


def test_any_tangle_gives_a_finite_tree_that_loses_only_edges_of_cycles(tmp_path):
    chance = random.Random(1)
    edges = {
        (f"T{k}x{chance.randrange(7)}", f"T{k}x{chance.randrange(7)}") for k in range(40) for _ in range(9)
    }
    tangle = nx.DiGraph((iri(upper), iri(lower)) for lower, upper in edges if lower != upper)
    turtle = "".join(f"<{lower}> skos:broader <{upper}> .\n" for upper, lower in tangle.edges)
    concepts = build(tmp_path, {}, PREFIXES + turtle).concepts
    paths = list(walk(concepts, concepts.roots().entries))
    assert {it[-1].iri for it in paths} == set(tangle)
    assert all(concepts.path(it) in paths for it in tangle)
    shown = {(it[-2].iri, it[-1].iri) for it in paths if len(it) > 1}
    assert shown < set(tangle.edges)
    assert all(nx.has_path(tangle, lower, upper) for upper, lower in set(tangle.edges) - shown)
    assert len(concepts.roots().entries) == sum(not n for _, n in nx.condensation(tangle).in_degree)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("TRONDHEIM", ["Trondheim", "Bell"]),
        ("valparaiso", ["Valparaiso"]),
        ("north", ["Kestrel", "Bell"]),
        ("eclat of t", ["Bell"]),
        ("batros", ["Albatross"]),
        ("?!", ["Mark"]),
        (iri("Tug"), ["Tug"]),
        ("grey zebra", []),
        (" ", []),
    ],
)
def test_search_by_name(library, text, expected):
    assert [it.concept.iri for it in library.concepts.search(text)] == list(map(iri, expected))


def test_details(library):
    details = library.concepts.details(iri("Okafor"))
    assert (details.names, [it.label for it in details.parents]) == (("Adaeze Okafor",), ["person"])
    (captain,) = details.relations
    assert captain[:3] == ("captain", False, 2)
    assert set(details.graph.edges(data="label")) == {
        (iri("Albatross"), iri("Okafor"), "captain"),
        (iri("Meridian"), iri("Okafor"), "captain"),
        (iri("Okafor"), iri("Person"), "is a"),
    }


@pytest.mark.parametrize("name", ["Trondheim", "Bell"])
def test_a_concept_is_searched_for_and_not_its_namesake(library, name):
    details = library.concepts.details(iri(name))
    assert [it.iri for it in library.search(details.query, details.options).concepts] == [iri(name)]


def test_a_name_with_no_words_is_searched_for_by_a_filter(library):
    details = library.concepts.details(iri("Mark"))
    assert (details.query, details.options.filters) == ("", (("concept", iri("Mark")),))


def test_a_hub_is_listed_in_order_and_drawn_small(tmp_path):
    chance = random.Random(2)
    names = ["".join(chance.choices("abcABC", k=chance.randint(3, 12))) for _ in range(6000)]
    turtle = "".join(f':s{n} a :Ship ; rdfs:label "{it}" ; :homePort :Hub .\n' for n, it in enumerate(names))
    concepts = build(tmp_path, {}, f"{PREFIXES} :Hub a :Port . {turtle}").concepts
    page = concepts.children(iri("Ship"), 3000, 500)
    assert [it.lower() for it in labels(page.entries)] == sorted(map(str.lower, names))[3000:3500]
    details = concepts.details(iri("Hub"))
    assert (details.relations[0].total, len(details.diagram.edges)) == (6000, MOST_NEIGHBOURS)
    assert iri("Port") in details.graph


def test_the_tree_follows_the_ontology(tmp_path):
    library = build(tmp_path, SHIPS)
    assert (library.concepts.roots(), library.concepts.search("ship")) == (((), 0), ())
    library.update(write_files(tmp_path, {"fleet.ttl": FLEET}) / "fleet.ttl")
    assert library.concepts.roots().total == 3
    with pytest.raises(QueryError, match="no concept"):
        library.concepts.details(iri("Zebra"))


def test_a_neighbourhood_reads_upwards_and_names_relations_plainly(tmp_path):
    schema = """
    :homePort rdfs:domain :Ship ; rdfs:range :Port . :Tug rdfs:subClassOf :Ship .
    :Reef skos:broader :Sea . :Sea skos:broader :Water .
    """
    concepts = build(tmp_path, {}, FLEET + schema).concepts
    assert set(concepts.details(iri("Ship")).graph.edges(data="label")) >= {
        (iri("Ship"), iri("Port"), "home port"),
        (iri("Tug"), iri("Ship"), "is a kind of"),
        (iri("Kestrel"), iri("Ship"), "is a"),
    }
    assert set(concepts.details(iri("Sea")).graph.edges(data="label")) == {
        (iri("Reef"), iri("Sea"), "is narrower than"),
        (iri("Sea"), iri("Water"), "is narrower than"),
    }
