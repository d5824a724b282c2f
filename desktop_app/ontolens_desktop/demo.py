"""The demo library. Its sources are copied out of the program, so it outlives a reinstallation."""

import json
import shutil
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from ontolens import Library
from ontolens.errors import LibraryError
from ontolens_desktop.folders import data_folder
from ontolens_desktop.jobs import Change

PACKAGED = Path(str(files("ontolens_resources"))) / "demo"


class Description(NamedTuple):
    name: str
    notice: str
    examples: dict[str, str]
    """Queries, and what each shows."""


def description() -> Description:
    stated = json.loads((PACKAGED / "demo.json").read_text(encoding="utf-8"))
    examples = {example["query"]: example["shows"] for example in stated["examples"]}
    return Description(stated["name"], stated["notice"], examples)


def library_path() -> Path:
    return data_folder() / "Demo library"


def is_demo(library: Library) -> bool:
    return library.path.resolve() == library_path().resolve()


def _sources_folder() -> Path:
    return data_folder() / "Demo sources"


def sources() -> Change:
    folder = _sources_folder()
    return Change(
        ontologies=(folder / "films.ttl",),
        documents=(folder / "Catalogue", folder / "Notes"),
        references=(folder / "Commentaries.jsonl",),
    )


def open_library() -> Library:
    """The first time, it is empty: `sources()` is still to be indexed."""
    try:
        shutil.copytree(PACKAGED, _sources_folder(), dirs_exist_ok=True, copy_function=_copy_if_different)
        _remove_withdrawn(_sources_folder())
    except OSError as error:
        raise LibraryError(f"The demo can't be set up in {data_folder()}: {error}") from error
    if library_path().exists():
        return Library(library_path())
    return Library.create(library_path(), name=description().name, download=False)


def _remove_withdrawn(folder: Path) -> None:
    """Delete the files of an earlier demo that this one lacks. What the user put there stays."""
    record = folder / ".copied"
    shipped = {path.relative_to(PACKAGED).as_posix() for path in PACKAGED.rglob("*") if path.is_file()}
    earlier = set(record.read_text("utf-8", "replace").splitlines()) if record.exists() else set()
    for path in list(folder.rglob("*")):
        if path.relative_to(folder).as_posix() in earlier - shipped and path.is_file():
            path.unlink()
    if shipped != earlier:
        record.write_text("\n".join(sorted(shipped)), "utf-8")


def _copy_if_different(source: str, target: str) -> None:
    """An untouched file is not indexed again."""
    if not Path(target).exists() or Path(source).read_bytes() != Path(target).read_bytes():
        shutil.copyfile(source, target)
