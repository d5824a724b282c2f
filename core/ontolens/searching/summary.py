"""Works out a library's status."""

from ontolens.library_folder import LibraryFolder
from ontolens.models.upkeep import missing_model, models_behind
from ontolens.ontology.model import OntologyReport
from ontolens.searching.folders import folders_of, total_under
from ontolens.status import SourceRole, SourceStatus, Status, Unsearchable
from ontolens.store.collection import plain_id


def summarise(folder: LibraryFolder, moved_links: dict[str, str | None]) -> Status:
    snapshot, settings = folder.current()
    commit, collections = snapshot.commit, snapshot.collections
    unsearchable = {Unsearchable(*it) for it in commit.skipped}
    for collection in collections.values():
        for row in map(collection.row, (collection.present & ~collection.live).nonzero()[0].tolist()):
            unsearchable.add(Unsearchable(plain_id(row.path, row.member, ""), row.problem))
    counts = {role: folders_of(it, settings).count(it.live) for role, it in collections.items()}
    sources = [
        SourceStatus(root, role, total_under(root, counts[role]), root in commit.offline)
        for root, role in settings.sources()
    ]
    behind = [] if commit.inputs == settings.inputs_key() else ["documents"]
    behind += [] if snapshot.links_are_current(moved_links) else ["reference links"]
    behind += models_behind(snapshot, settings, folder.models)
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
        ontologies=tuple(str(folder.path / path) for path in settings.ontologies),
        ontology=snapshot.ontology.report if snapshot.ontology else OntologyReport(),
        self_referenced=snapshot.self_referenced,
        behind=tuple(behind),
        missing_model=missing_model(settings),
    )
