"""A library's sources and settings. They are the user's own, and are kept apart from the index."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from ontolens.arrays.strings import key_of
from ontolens.durable import replace_synced
from ontolens.errors import LibraryError
from ontolens.json_values import with_tuples
from ontolens.status import SourceRole

FORMAT_VERSION = 1
SETTINGS_FILE = "ontolens-library.json"
INDEX_FOLDER = "index"
MODELS_FOLDER = "models"
GRAPHS_FOLDER = "ontologies"


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = ""
    language: str = "en"
    ontologies: tuple[str, ...] = ()
    """Absolute paths, or relative to the library for a graph that was given in Python."""
    documents: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    delta: float = 0.575
    embeddings: bool = True
    model: str = "Xenova/all-MiniLM-L6-v2"
    """The embedding model: a name on the hub, or a folder's absolute path."""

    def sources(self) -> list[tuple[str, SourceRole]]:
        return [(path, role) for role in SourceRole for path in getattr(self, role)]

    def inputs_key(self) -> int:
        """Changes with whatever the index is built from."""
        return key_of(json.dumps([self.language, self.ontologies, self.documents, self.references]))


def read_settings(library: Path) -> Settings:
    file = library / SETTINGS_FILE
    try:
        saved = json.loads(file.read_bytes())
        version = saved.pop("format")
        if version > FORMAT_VERSION:
            raise LibraryError(
                f"{library} was made by a newer Ontolens (format {version}; this one reads up to "
                f"{FORMAT_VERSION}). Upgrade Ontolens to open it."
            )
        settings = Settings(**with_tuples(saved))
        for name, default in asdict(Settings()).items():
            value = getattr(settings, name)
            is_right = isinstance(value, int | float if isinstance(default, float) else type(default))
            if not is_right or (isinstance(value, tuple) and not all(isinstance(it, str) for it in value)):
                raise ValueError(f'"{name}" has the wrong type')
        if not 0 <= settings.delta <= 1:
            raise ValueError('"delta" is not between 0 and 1')
    except (FileNotFoundError, NotADirectoryError):
        cause = f"it has no {SETTINGS_FILE}" if library.exists() else "it does not exist"
        raise LibraryError(f"{library} is not an Ontolens library: {cause}.") from None
    except OSError as error:
        raise LibraryError(f"{library} can't be opened: {error.strerror}.") from error
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise LibraryError(f"{file} is damaged ({error}). Mend it, or restore it from a backup.") from error
    return settings


def write_settings(library: Path, settings: Settings) -> None:
    saved = {"format": FORMAT_VERSION, **asdict(settings)}
    replace_synced(library / SETTINGS_FILE, json.dumps(saved, indent=2).encode() + b"\n")
