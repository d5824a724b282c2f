"""`index`, `status` and `check`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ontolens.cli.terminal import AsJson, LibraryPath, counted, print_json, progress_bars, say
from ontolens.errors import LibraryError
from ontolens.library import Library
from ontolens.settings import SETTINGS_FILE
from ontolens.status import Status

_Paths = list[Path] | None
_LISTED_AFTER_INDEXING = 50


def index(
    library: LibraryPath,
    ontology: Annotated[_Paths, typer.Option(metavar="FILE", help="An ontology to add.")] = None,
    docs: Annotated[
        _Paths, typer.Option(metavar="PATH", help="A folder or file of documents to add.")
    ] = None,
    reference: Annotated[_Paths, typer.Option(metavar="PATH", help="Reference documents to add.")] = None,
    remove: Annotated[_Paths, typer.Option(metavar="PATH", help="A source or ontology to remove.")] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language to stem, such as de.")
    ] = None,
    embeddings: Annotated[
        bool | None, typer.Option(help="Whether to embed documents. It is remembered.")
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME_OR_FOLDER", help="The embedding model. It is remembered.")
    ] = None,
) -> None:
    """Create a library or add sources to it. With no source, refresh it."""
    sources = (ontology or [], docs or [], reference or [])
    with progress_bars() as monitor:
        if (library.expanduser() / SETTINGS_FILE).exists() or remove:
            opened = Library(library)
            opened.update(
                *sources,
                remove=remove or [],
                language=language,
                embeddings=embeddings,
                model=model,
                monitor=monitor,
            )
        else:
            opened = Library.create(
                library,
                *sources,
                language=language or "en",
                embeddings=embeddings is not False,
                model=model,
                monitor=monitor,
            )
    _print_status(opened.status(), _LISTED_AFTER_INDEXING)


def status(library: LibraryPath, as_json: AsJson = False) -> None:
    """Show what a library holds, and which files are not searchable."""
    found = Library(library).status()
    if as_json:
        rows = {name: [it._asdict() for it in getattr(found, name)] for name in ("unsearchable", "sources")}
        print_json(asdict(found) | rows)
    else:
        _print_status(found, len(found.unsearchable))


def check(library: LibraryPath) -> None:
    """Verify a library's checksums and structure."""
    if faults := Library(library).check():
        remedy = f"Run `ontolens index {library}` to rebuild it. Your stars, notes and settings are kept."
        raise LibraryError("\n".join(["The index is damaged:", *(f"  {fault}" for fault in faults), remedy]))
    say("The library is sound.")


def _print_status(found: Status, most_listed: int) -> None:
    held = {"document": found.documents, "reference document": found.references, "link": found.links}
    say(f"{found.name}: {_counts(held)}")
    report = found.ontology
    if found.concepts:
        sizes = {
            "concept": report.concepts,
            "relation": report.relations,
            "edge": report.edges,
            "name": report.names,
        }
        languages = f" in {', '.join(report.languages)}" if report.languages else ""
        say(f"Ontology: {_counts(sizes)}{languages}")
    else:
        say("No ontology: results are ranked by their text.")
    for label, items in (
        ("Missing import", report.missing_imports),
        ("Offline", found.offline),
        ("Behind", found.behind),
    ):
        for item in items:
            say(f"{label}: {item}")
    if found.missing_model and found.documents:
        say(
            f"Missing model: {found.missing_model} is not on this computer, so there is no search by "
            "embeddings. Index again with a network, or with --model FOLDER or --no-embeddings."
        )
    if found.unsearchable:
        say(f"{counted(len(found.unsearchable), 'file')} not searchable:")
    for path, reason in found.unsearchable[:most_listed]:
        say(f"  {path} {reason}")
    if len(found.unsearchable) > most_listed:
        say("  `ontolens status` lists the rest.")


def _counts(numbers: dict[str, int]) -> str:
    return ", ".join(counted(number, noun) for noun, number in numbers.items())
