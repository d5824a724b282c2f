import json
import os
import shutil
import subprocess
import sys

import pytest
import rdflib

from ontolens import Library
from ontolens.errors import DamagedIndexError, LibraryError, OntologyError, SourceError
from ontolens.exporting import export_annotations
from ontolens.results import NoticeKind
from ontolens.settings import FORMAT_VERSION, SETTINGS_FILE
from tests.libraries import FLEET, SHIPS, contents, fleet, found, iri, write_files

SCRIPT = """
from ontolens import Library

print("started")
library = Library.create("archive", ontologies=["fleet.ttl"], documents=["docs"], embeddings=False)
result = library.search("Maren Lindqvist ship")
print(result.hits[0].title, type(result.interpretations[0].graph).__module__.partition(".")[0])
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return fleet(tmp_path_factory.mktemp("library"))


def test_a_script_needs_no_main_guard(tmp_path):
    write_files(tmp_path, {"script.py": SCRIPT, "fleet.ttl": FLEET})
    write_files(tmp_path / "docs", SHIPS)
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("started\nNorthern Kestrel networkx\n", "")


def test_a_graph_is_kept_in_the_library_for_its_owner_alone_until_it_is_removed(tmp_path):
    graph = rdflib.Graph().parse(data=FLEET, format="turtle")
    umask = os.umask(0)
    try:
        made = Library.create(
            tmp_path / "made", graph, write_files(tmp_path / "docs", SHIPS), embeddings=False
        )
        made.work.star(made.search("copper").hits[0].id)
    finally:
        os.umask(umask)
    if sys.platform != "win32":
        assert [it for it in (made.path, *made.path.rglob("*")) if it.stat().st_mode & 0o077] == []
    made.close()
    library = Library(made.path.rename(tmp_path / "moved"))
    library.update()
    assert found(library, 'concept:"Maren Lindqvist"') == ["kestrel"]
    library.update(remove=library.status().ontologies)
    assert (library.status().concepts, list(library.path.rglob("*.nq"))) == (0, [])


def test_a_refused_change_leaves_the_library_as_it_was(library, tmp_path):
    broken = write_files(tmp_path, {"broken.ttl": FLEET + ":a :b"}) / "broken.ttl"
    graph = rdflib.Graph().parse(data=FLEET, format="turtle")
    before = contents(library.path)
    for change, error, cause in [
        ({"ontologies": [graph, broken], "documents": tmp_path}, OntologyError, "broken.ttl"),
        ({"ontologies": tmp_path / "absent.ttl"}, SourceError, "does not exist"),
        ({"documents": [tmp_path, tmp_path / "absent"]}, SourceError, "does not exist"),
        ({"remove": tmp_path}, SourceError, "not one of"),
        ({"documents": tmp_path, "references": tmp_path}, SourceError, "both"),
        ({"language": "klingon"}, LibraryError, "not a known language"),
    ]:
        with pytest.raises(error, match=cause):
            library.update(**change)
        assert contents(library.path) == before


def test_a_refused_creation_leaves_the_folder_as_it_was(tmp_path):
    folder = write_files(tmp_path / "existing", {".DS_Store": "x"})
    for path in (folder, tmp_path / "new"):
        with pytest.raises(SourceError):
            Library.create(path, documents=tmp_path / "absent")
    assert sorted(it.name for it in tmp_path.rglob("*")) == [".DS_Store", "existing"]


def test_a_library_needs_a_folder_of_its_own(library, tmp_path):
    write_files(tmp_path, {"thesis.txt": "mine"})
    for path, cause in [
        (tmp_path, "not empty"),
        (library.path, "already"),
        (tmp_path / "thesis.txt", "created"),
    ]:
        with pytest.raises(LibraryError, match=cause):
            Library.create(path)
    for path in (tmp_path, tmp_path / "absent", tmp_path / "thesis.txt"):
        with pytest.raises(LibraryError, match="not an Ontolens library"):
            Library(path)


def test_an_empty_library_answers(tmp_path):
    library = Library.create(tmp_path / "library", embeddings=False)
    assert NoticeKind.NO_DOCUMENTS in {it.kind for it in library.search('pumps OR "a b" type:pdf').notices}
    assert not any(library.facets("pumps").values())
    assert (library.complete("pu"), library.check(), library.status().behind) == ((), [], ())


def test_a_library_that_is_upgraded_while_open_is_left_untouched(library, tmp_path):
    copy = Library(shutil.copytree(library.path, tmp_path / "copy"))
    write_files(copy.path, {SETTINGS_FILE: json.dumps({"format": FORMAT_VERSION + 1})})
    next(copy.path.rglob("*.toc")).unlink()
    before = contents(copy.path)
    for call in (copy.update, copy.check, copy.status, lambda: copy.search("ship")):
        with pytest.raises(LibraryError, match="newer Ontolens"):
            call()
    assert contents(copy.path) == before


@pytest.mark.parametrize(
    "settings",
    ["", "[]", "{}", '{"format": "1"}', '{"format": 1, "documents": "a"}', '{"format": 1, "delta": 7}'],
)
def test_damaged_settings_are_named(tmp_path, settings):
    with pytest.raises(LibraryError, match=f"{SETTINGS_FILE} is damaged"):
        Library(write_files(tmp_path, {SETTINGS_FILE: settings}))


@pytest.mark.parametrize(
    "read",
    [
        lambda library, folder: library.concepts.roots(),
        lambda library, folder: library.concepts.search("Trondheim"),
        lambda library, folder: library.concepts.details(iri("Trondheim")),
        lambda library, folder: export_annotations(library, folder / "all.ttl"),
    ],
)
def test_browsing_and_exporting_name_damage_that_opening_missed(tmp_path, monkeypatch, read):
    monkeypatch.setattr("ontolens.arrays.file.VERIFIED_ON_OPENING", 0)
    library = fleet(tmp_path)
    library.close()
    [file] = (library.path / "index").glob("*.ontology")
    spoilt = file.read_bytes().replace(b"Trondheim", b"\xff" * 9).replace(b"person", b"\xff" * 6)
    file.unlink()
    file.write_bytes(spoilt)
    assert library.status().concepts
    with pytest.raises(DamagedIndexError, match=file.name):
        read(library, tmp_path)
