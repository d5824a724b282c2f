"""Works out a library's status."""

from pathlib import Path

from ontolens.ontology.model import OntologyReport
from ontolens.paths import is_under
from ontolens.settings import Settings
from ontolens.status import SourceRole, SourceStatus, Status, Unsearchable
from ontolens.store.collection import plain_id
from ontolens.store.snapshot import Snapshot


def summarise(library: Path, snapshot: Snapshot, settings: Settings, behind: list[str]) -> Status:
    commit, collections = snapshot.commit, snapshot.collections
    unsearchable = {Unsearchable(*it) for it in commit.skipped}
    for collection in collections.values():
        for row in map(collection.row, (collection.present & ~collection.live).nonzero()[0].tolist()):
            unsearchable.add(Unsearchable(plain_id(row.path, row.member, ""), row.problem))
    files = {
        role: collection.count_by("path", collection.live.nonzero()[0])
        for role, collection in collections.items()
    }
    sources = [
        SourceStatus(
            root,
            role,
            sum(n for path, n in files[role].items() if is_under(path, root)),
            root in commit.offline,
        )
        for root, role in settings.sources()
    ]
    is_read = commit.inputs == settings.inputs_key()
    return Status(
        name=settings.name,
        language=settings.language,
        documents=snapshot.documents.count,
        references=collections[SourceRole.REFERENCES].count,
        concepts=len(snapshot.ontology.graph) if snapshot.ontology else 0,
        links=snapshot.links.total,
        unsearchable=tuple(sorted(unsearchable)),
        offline=commit.offline,
        sources=tuple(sources),
        ontologies=tuple(str(library / path) for path in settings.ontologies),
        ontology=snapshot.ontology.report if snapshot.ontology else OntologyReport(),
        self_referenced=snapshot.self_referenced,
        behind=tuple(behind) if is_read else ("documents", *behind),
    )
