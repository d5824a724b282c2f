import select
import socket
from pathlib import Path

import pytest

from ontolens.errors import OntologyError
from ontolens.ontology.loading import load_ontology
from tests.ontology.loading import samples
from tests.ontology.loading.helpers import PREFIXES, View, load, write


def module(path, iri, concept, *imports):
    header = f"<{iri}> a owl:Ontology {''.join(f'; owl:imports <{other}>' for other in imports)} ."
    return write(path, f"{PREFIXES}{header} :{concept} a owl:Class .")


def test_imports_are_found_by_name_by_iri_and_in_the_catalog(tmp_path):
    site = "http://example.org"
    wanted = [
        f"{site}/{name}" for name in ("named.owl", "bare", "declared", "listed", "gone", "v2/parts/deep.ttl")
    ]
    main = module(tmp_path / "main.ttl", f"{site}/main", "Main", *wanted)
    module(tmp_path / "named.owl", "urn:a", "Named", f"{site}/main", f"{site}/named.owl#also-gone")
    module(tmp_path / "Bare.ttl", "urn:b", "Bare")
    module(tmp_path / "copy (2).ttl", f"{site}/declared/", "Declared")
    module(tmp_path / "my imports" / "x.ttl", "urn:c", "Listed")
    module(tmp_path / "parts" / "deep.ttl", "urn:d", "Deep")
    module(tmp_path / "bystander.ttl", "urn:e", "Bystander", f"{site}/gone")
    write(tmp_path / "broken.ttl", "@prefix declared gone")
    write(
        tmp_path / "catalog-v001.xml",
        f"""<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
        <group><uri name="{site}/listed" uri="my%20imports/x.ttl"/></group></catalog>""",
    )
    view = View(load_ontology([main]))
    assert set(view.kinds) == {"Main", "Named", "Bare", "Declared", "Listed", "Deep"}
    assert view.report.missing_imports == (f"{site}/gone", f"{site}/named.owl#also-gone")
    assert len(view.report.files) == 6


@pytest.mark.parametrize(
    "importer",
    [
        "Ontology(<urn:a> Import(<http://example.org/ships>))",
        '<Ontology xmlns="http://www.w3.org/2002/07/owl#"><Import>http://example.org/ships</Import></Ontology>',
        "format-version: 1.2\nimport: http://example.org/ships\n",
    ],
)
def test_every_syntax_imports(tmp_path, importer):
    with pytest.raises(OntologyError, match=r"no concept.*example\.org/ships"):
        load(tmp_path, importer)
    write(tmp_path / "fleet.owx", samples.OWL_XML)
    assert "steamer" in load(tmp_path, importer).kinds


def test_an_import_that_is_only_called_an_ontology_is_missing(tmp_path):
    text = PREFIXES + "<urn:a> owl:imports <urn:b> . <urn:b> a owl:Ontology . :A a owl:Class ."
    assert load(tmp_path, text).report.missing_imports == ("urn:b",)


def test_a_broken_import_is_named(tmp_path):
    main = module(tmp_path / "main.ttl", "urn:main", "Main", "other.ttl")
    write(tmp_path / "other.ttl", PREFIXES + ":a :b")
    with pytest.raises(OntologyError, match=r"^other\.ttl, line 13"):
        load_ontology([main])


def test_an_import_iri_cannot_lead_out_of_the_folder(tmp_path):
    module(tmp_path / "private.ttl", "urn:private", "Private")
    outside = ["http://example.org/%2E%2E/private.ttl", (tmp_path / "private.ttl").as_uri()]
    main = module(tmp_path / "inbox" / "main.ttl", "urn:main", "Main", *outside)
    assert load_ontology([main]).labels == ["Main"]


def test_several_files_merge_but_keep_their_blank_nodes_apart(tmp_path):
    restriction = PREFIXES + ":{0} rdfs:subClassOf _:r . _:r owl:onProperty :p ; owl:someValuesFrom :{1} ."
    paths = [write(tmp_path / f"{a}.ttl", restriction.format(a, b)) for a, b in ("AB", "BC")]
    view = View(load_ontology([*paths, paths[0]]))
    assert view.edges == {("A", "p", "B"), ("B", "p", "C")}
    assert [Path(file).name for file in view.report.files] == ["A.ttl", "B.ttl"]


def test_nothing_is_requested(tmp_path):
    # A real listener, since a patched socket module would not see a request made from Rust or C.
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/x"
        write(tmp_path / "catalog-v001.xml", f'<catalog><uri name="{url}" uri="{url}"/></catalog>')
        assert load_ontology([module(tmp_path / "a.ttl", "urn:a", "A", url)]).report.missing_imports == (url,)
        with_dtd = samples.OWL_XML.replace("DOCTYPE Ontology", f'DOCTYPE Ontology SYSTEM "{url}"')
        assert "steamer" in load(tmp_path, with_dtd).kinds
        for content in (
            f'{{"@context": "{url}", "@id": "urn:a", "name": "A"}}',
            f'{{"@context": {{"@version": 1.1, "@import": "{url}"}}, "@id": "urn:a", "name": "A"}}',
            f'<!DOCTYPE r [<!ENTITY e SYSTEM "{url}">]><r>&e;</r>',
        ):
            with pytest.raises(OntologyError):
                load(tmp_path, content)
        assert select.select([server], [], [], 0)[0] == []
