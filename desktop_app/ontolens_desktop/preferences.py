"""What the window remembers between runs."""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from ontolens_desktop.folders import settings_file
from ontolens_desktop.jobs import Change
from ontolens_desktop.theme import Appearance

_MOST_RECENT = 8


class Preferences:
    def __init__(self) -> None:
        self._settings = QSettings(str(settings_file()), QSettings.Format.IniFormat)

    def recent_libraries(self) -> list[Path]:
        """Newest first."""
        return [Path(path) for path in json.loads(str(self._settings.value("recent", "[]")))]

    def remember_library(self, path: Path) -> None:
        recent = list(dict.fromkeys([path, *self.recent_libraries()]))[:_MOST_RECENT]
        self._store("recent", json.dumps([str(each) for each in recent]))

    def appearance(self) -> Appearance:
        return Appearance.__members__.get(str(self._settings.value("appearance")), Appearance.SYSTEM)

    def set_appearance(self, appearance: Appearance) -> None:
        self._store("appearance", appearance.name)

    def layout(self, name: str) -> QByteArray:
        stored = self._settings.value(f"layout/{name}")
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def set_layout(self, name: str, state: QByteArray) -> None:
        self._store(f"layout/{name}", state)

    def pending_changes(self, library: Path) -> list[Change]:
        """Those that were asked for, and not yet indexed when the library was closed."""
        stored = json.loads(str(self._settings.value(_key("pending", library), "[]")))
        return [
            Change._make(list(map(Path, value)) if isinstance(value, list) else value for value in change)
            for change in stored
        ]

    def set_pending_changes(self, library: Path, changes: Sequence[Change]) -> None:
        self._store(_key("pending", library), json.dumps(changes, default=str))

    def model_was_offered(self) -> bool:
        return self._settings.contains("model_offered")

    def note_model_offered(self) -> None:
        self._store("model_offered", True)

    def _store(self, key: str, value: object) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()


def _key(group: str, library: Path) -> str:
    return f"{group}/{hashlib.sha256(os.fsencode(library)).hexdigest()[:16]}"
