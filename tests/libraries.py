"""Small libraries for tests, and what they can be compared by."""

import json
import os
from pathlib import Path

from ontolens import Library

PREFIXES = """@prefix : <http://example.org/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""
FLEET = f"""{PREFIXES}
:Ship rdfs:label "ship" . :Port rdfs:label "port" . :Person rdfs:label "person" .
:captain rdfs:label "captain" . :homePort rdfs:label "home port" .
:Albatross a :Ship ; rdfs:label "Grey Albatross" ; :captain :Okafor ; :homePort :Valparaiso .
:Meridian a :Ship ; rdfs:label "Meridian Star" ; :captain :Okafor ; :homePort :Trondheim .
:Kestrel a :Ship ; rdfs:label "Northern Kestrel" ; :captain :Lindqvist ; :homePort :Trondheim .
:Okafor a :Person ; rdfs:label "Adaeze Okafor" .
:Lindqvist a :Person ; rdfs:label "Maren Lindqvist" .
:Valparaiso a :Port ; rdfs:label "Valparaíso" .
:Trondheim a :Port ; rdfs:label "Trondheim" .
"""
SHIPS = {
    "albatross.md": "# Grey Albatross\nIt sails from Valparaíso under Adaeze Okafor with copper.",
    "meridian.md": "# Meridian Star\nIt left Trondheim with timber. Adaeze Okafor is her captain.",
    "kestrel.md": "# Northern Kestrel\nMaren Lindqvist brought her to Trondheim with herring.",
}
LOGS = {
    "one.txt": "We saw the Grey Albatross loading copper at Valparaíso.",
    "two.txt": "The Grey Albatross lost an anchor, and her copper shifted.",
    "three.txt": "The Northern Kestrel smelt of herring, as Maren Lindqvist admitted.",
}


def iri(name):
    return f"http://example.org/{name}"


def write_files(folder, files):
    """Each gets a later time than it had, however coarse the file system's clock."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        before = path.stat().st_mtime_ns if path.exists() else None
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        if before is not None:
            os.utime(path, ns=(before, before + 2 * 10**9))
    return folder


def json_lines(texts):
    return "".join(json.dumps({"_id": key, "text": text}) + "\n" for key, text in texts.items())


def build(root, documents, ontology=None, references=None, **settings):
    """The sources are in `root` as docs/, refs/ and ontology.ttl, beside library/."""
    ontologies = [write_files(root, {"ontology.ttl": ontology}) / "ontology.ttl"] if ontology else []
    folders = [write_files(root / "refs", references)] if references else []
    documents = write_files(root / "docs", documents)
    return Library.create(root / "library", ontologies, documents, folders, embeddings=False, **settings)


def fleet(root):
    return build(root, SHIPS, FLEET, LOGS)


def built_afresh(library, path):
    status = library.status()
    sources = ([it.path for it in status.sources if it.role == role] for role in ("documents", "references"))
    return Library.create(
        path, status.ontologies, *sources, name=status.name, language=status.language, embeddings=False
    )


def found(library, query, **options):
    """The hits in order, each as its file's name without the extension, or its record's id."""
    return [Path(hit.id).stem for hit in library.search(query, top=1000, **options).hits]


def marked(hit):
    return [hit.snippet[start:end] for start, end in hit.highlights]


def answers(library, queries, rankers=("auto", "scrd", "bm25")):
    """All that a user can see of these searches, and the status."""
    seen = {"status": library.status()}
    for query in queries:
        for ranker in rankers:
            result = library.search(query, ranker=ranker, top=1000)
            hits = [
                (it.id, round(it.relevance, 9), it.importance, it.group, it.references, it.snippet)
                for it in result.hits
            ]
            readings = [(it.text, round(it.probability, 9), it.documents) for it in result.interpretations]
            seen[query, ranker] = (hits, readings, result.suggestion)
    return seen


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
