"""Large files are not verified on opening, so damage in one may first show as any exception."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from ontolens.errors import CancelledError, DamagedIndexError, OntolensError
from ontolens.library_folder import LibraryFolder
from ontolens.settings import INDEX_FOLDER
from ontolens.store.check import find_damage


class _HasFolder(Protocol):
    _folder: LibraryFolder


_Reader = TypeVar("_Reader", bound=_HasFolder)
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


@contextmanager
def naming_damage(library: Path) -> Iterator[None]:
    """An unexpected exception becomes a DamagedIndexError if the index is damaged."""
    try:
        yield
    except (OntolensError, CancelledError):
        raise
    except Exception as error:
        if faults := find_damage(library / INDEX_FOLDER):
            raise DamagedIndexError(faults[0]) from error
        raise


def reads_index(
    method: Callable[Concatenate[_Reader, _Arguments], _Result],
) -> Callable[Concatenate[_Reader, _Arguments], _Result]:
    @wraps(method)
    def guarded(reader: _Reader, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        with naming_damage(reader._folder.path):
            return method(reader, *args, **kwargs)

    return guarded
