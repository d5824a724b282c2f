"""Checks what the user adds to a library or takes from it, and gives the settings that result."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ontolens.durable import fresh_name
from ontolens.errors import SourceError
from ontolens.settings import GRAPHS_FOLDER, Settings, read_settings

if TYPE_CHECKING:
    import rdflib

PathLike: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = PathLike | Iterable[PathLike]
Ontologies: TypeAlias = "PathLike | rdflib.Graph | Iterable[PathLike | rdflib.Graph]"


def absolute(paths: Paths) -> list[str]:
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [os.path.abspath(os.path.expanduser(path)) for path in listed]


def with_sources(
    settings: Settings,
    library: Path,
    ontologies: Ontologies,
    documents: Paths,
    references: Paths,
    remove: Paths,
) -> Settings:
    removed = absolute(remove)
    present = {
        str(library / path) for path in (*settings.ontologies, *settings.documents, *settings.references)
    }
    for path in removed:
        if path not in present:
            raise SourceError(f"{path} is not one of this library's sources.")

    def changed(old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
        kept = [path for path in old if str(library / path) not in removed]
        for path in new:
            if path not in kept and not os.path.exists(library / path):
                raise SourceError(f"{path} does not exist.")
        return tuple(dict.fromkeys([*kept, *new]))

    settings = replace(
        settings,
        documents=changed(settings.documents, absolute(documents)),
        references=changed(settings.references, absolute(references)),
    )
    for path in set(settings.documents) & set(settings.references):
        raise SourceError(
            f"{path} can't be both documents and references. With no references, the documents serve as both."
        )
    return replace(settings, ontologies=changed(settings.ontologies, _ontology_files(ontologies, library)))


def drop_unused_graphs(library: Path) -> None:
    """Those that were removed, or refused."""
    used = {library / path for path in read_settings(library).ontologies}
    for file in set((library / GRAPHS_FOLDER).glob("graph-*.nq")) - used:
        file.unlink()


def _ontology_files(ontologies: Ontologies, library: Path) -> list[str]:
    """A graph is saved inside the library."""
    is_single = isinstance(ontologies, str | os.PathLike) or hasattr(ontologies, "triples")
    listed: Any = [ontologies] if is_single else ontologies
    files = []
    for ontology in listed:
        if isinstance(ontology, str | os.PathLike):
            files += absolute(ontology)
        else:
            from ontolens.ontology.loading import save_graph

            file = library / GRAPHS_FOLDER / f"graph-{fresh_name()}.nq"
            file.parent.mkdir(0o700, exist_ok=True)
            file.touch(0o600)
            save_graph(ontology, file)
            files.append(file.relative_to(library).as_posix())
    return files
