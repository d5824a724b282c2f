"""One commit, open for reading. It never changes, whatever is committed later."""

from functools import cached_property
from pathlib import Path

from ontolens.arrays.file import ArrayFile
from ontolens.errors import DamagedIndexError
from ontolens.ontology.compiled import CompiledOntology
from ontolens.status import SourceRole
from ontolens.store.collection import Collection
from ontolens.store.commit import Commit, read_commit
from ontolens.store.links import Links, link_basis
from ontolens.store.toc import IndexFolder
from ontolens.text.languages import language_for


class Snapshot:
    def __init__(self, path: Path, commit: Commit) -> None:
        folder = IndexFolder(path)
        self.commit = commit
        self.language = language_for(commit.language)
        self.ontology = CompiledOntology(folder.file(commit.ontology)) if commit.ontology else None
        self.links_file = ArrayFile(folder.file(commit.links)) if commit.links else None
        self.collections = {
            role: Collection(folder, [record for record in commit.records if record.role == role])
            for role in SourceRole
        }
        self.documents = self.collections[SourceRole.DOCUMENTS]
        self.self_referenced = not self.collections[SourceRole.REFERENCES].parts
        self.references = self.documents if self.self_referenced else self.collections[SourceRole.REFERENCES]

    def links_are_current(self, corrections: object) -> bool:
        basis = link_basis(self.documents, self.references, corrections)
        return self.links_file.meta["basis"] == basis if self.links_file else not self.documents.parts

    @cached_property
    def links(self) -> Links:
        return Links(self.links_file, self.documents, self.references)


def open_snapshot(path: Path) -> Snapshot:
    folder = IndexFolder(path)
    while True:
        generation = folder.latest_generation()
        try:
            return Snapshot(path, read_commit(folder, generation))
        except FileNotFoundError as error:
            if folder.latest_generation() == generation:  # otherwise a writer has just moved on
                raise DamagedIndexError(f"{Path(error.filename).name} is missing") from error
        except (LookupError, TypeError, ValueError, MemoryError) as error:
            raise DamagedIndexError(f"The index's files don't fit together ({error!r})") from error
