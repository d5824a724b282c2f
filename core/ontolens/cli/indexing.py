"""`index`, `status` and `check`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from ontolens.cli.parameters import PATH, json_flag, library_argument
from ontolens.cli.terminal import counted, print_json, progress_bars, say
from ontolens.errors import LibraryError
from ontolens.library import Library
from ontolens.settings import SETTINGS_FILE
from ontolens.status import Status

_LISTED_AFTER_INDEXING = 50


@click.command()
@library_argument
@click.option("--ontology", multiple=True, type=PATH, metavar="FILE", help="An ontology to add.")
@click.option("--docs", multiple=True, type=PATH, help="A folder or file of documents to add.")
@click.option("--reference", multiple=True, type=PATH, help="Reference documents to add.")
@click.option("--remove", multiple=True, type=PATH, help="A source or ontology to remove.")
@click.option("--language", metavar="CODE", help="The language to stem, such as de.")
@click.option("--embeddings/--no-embeddings", default=None, help="Whether to embed. It is remembered.")
@click.option("--model", metavar="NAME_OR_FOLDER", help="The embedding model. It is remembered.")
def index(
    library: Path,
    ontology: Sequence[Path],
    docs: Sequence[Path],
    reference: Sequence[Path],
    remove: Sequence[Path],
    language: str | None,
    embeddings: bool | None,
    model: str | None,
) -> None:
    """Create a library or add sources to it. With no source, refresh it."""
    sources = (ontology, docs, reference)
    with progress_bars() as monitor:
        if (library.expanduser() / SETTINGS_FILE).exists() or remove:
            opened = Library(library)
            opened.update(
                *sources,
                remove=remove,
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


@click.command()
@library_argument
@json_flag
def status(library: Path, as_json: bool) -> None:
    """Show what a library holds, and which files are not searchable."""
    found = Library(library).status()
    if as_json:
        rows = {name: [it._asdict() for it in getattr(found, name)] for name in ("unsearchable", "sources")}
        print_json(asdict(found) | rows)
    else:
        _print_status(found, len(found.unsearchable))


@click.command()
@library_argument
def check(library: Path) -> None:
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
