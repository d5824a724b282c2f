"""The user's own work: stars, notes, searches, judgments and corrections.

It is saved at once, in a database that no rebuild of the index touches.
"""

import contextlib
import os
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ontolens.errors import LibraryError
from ontolens.status import SourceRole
from ontolens.store.collection import Collection
from ontolens.store.snapshot import Snapshot

WORK_FILE = "work.sqlite3"
HISTORY_LENGTH = 200

# Text is stored as bytes, since a file's name need not be valid Unicode.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS documents (
    number INTEGER PRIMARY KEY, role NOT NULL, id NOT NULL, fingerprint NOT NULL, UNIQUE (role, id));
CREATE TABLE IF NOT EXISTS stars (document INTEGER UNIQUE NOT NULL);
CREATE TABLE IF NOT EXISTS notes (document INTEGER PRIMARY KEY, note NOT NULL);
CREATE TABLE IF NOT EXISTS saved_searches (query UNIQUE NOT NULL);
CREATE TABLE IF NOT EXISTS history (query UNIQUE NOT NULL);
CREATE TABLE IF NOT EXISTS judgments (
    query NOT NULL, document NOT NULL, grade NOT NULL, UNIQUE (query, document));
CREATE TABLE IF NOT EXISTS imported_judgments (
    query NOT NULL, document NOT NULL, grade NOT NULL, UNIQUE (query, document));
CREATE TABLE IF NOT EXISTS rejected_concepts (document NOT NULL, iri NOT NULL, UNIQUE (document, iri));
CREATE TABLE IF NOT EXISTS added_names (iri NOT NULL, name NOT NULL, UNIQUE (iri, name));
CREATE TABLE IF NOT EXISTS moved_links (reference INTEGER PRIMARY KEY, document);
"""
_CODING = ("utf-8", "surrogatepass")
_WITH_ID = "JOIN documents ON number = document"
_JUDGMENT_TABLES = ("imported_judgments", "judgments")
_HAS_WORK = """number IN (
    SELECT document FROM stars UNION SELECT document FROM notes UNION SELECT document FROM judgments
    UNION SELECT document FROM imported_judgments UNION SELECT document FROM rejected_concepts
    UNION SELECT document FROM moved_links UNION SELECT reference FROM moved_links)"""


class UserWork:
    """Corrections take effect at the library's next update."""

    def __init__(self, library: Path, snapshot: Callable[[], Snapshot]) -> None:
        self._path = library / WORK_FILE
        self._snapshot = snapshot

    def star(self, document_id: str, starred: bool = True) -> None:
        change = (
            "INSERT OR IGNORE INTO stars VALUES (?)" if starred else "DELETE FROM stars WHERE document = ?"
        )
        self._run(change, self._number(document_id))

    def is_starred(self, document_id: str) -> bool:
        return document_id in self.starred()

    def starred(self) -> list[str]:
        """Ids, latest first. They include documents that have gone, in case they come back."""
        return [it for (it,) in self._read(f"SELECT id FROM stars {_WITH_ID} ORDER BY stars.rowid DESC")]

    def set_note(self, document_id: str, note: str) -> None:
        if note:
            self._run("REPLACE INTO notes VALUES (?, ?)", self._number(document_id), note)
        else:
            self._run("DELETE FROM notes WHERE document = ?", self._number(document_id))

    def note(self, document_id: str) -> str:
        return self.notes().get(document_id, "")

    def notes(self) -> dict[str, str]:
        return dict(self._read(f"SELECT id, note FROM notes {_WITH_ID}"))

    def save_search(self, query: str) -> None:
        self._run("INSERT OR IGNORE INTO saved_searches VALUES (?)", query)

    def forget_search(self, query: str) -> None:
        self._run("DELETE FROM saved_searches WHERE query = ?", query)

    def saved_searches(self) -> list[str]:
        return [it for (it,) in self._read("SELECT query FROM saved_searches ORDER BY rowid")]

    def remember(self, query: str) -> None:
        self._run("REPLACE INTO history VALUES (?)", query)
        kept = "SELECT rowid FROM history ORDER BY rowid DESC LIMIT ?"
        self._run(f"DELETE FROM history WHERE rowid NOT IN ({kept})", HISTORY_LENGTH)

    def history(self) -> list[str]:
        """Latest first."""
        return [it for (it,) in self._read("SELECT query FROM history ORDER BY rowid DESC")]

    def clear_history(self) -> None:
        self._run("DELETE FROM history")

    def judge(self, query: str, document_id: str, grade: int | None) -> None:
        """0 is not relevant, and higher is better. None takes the judgment back."""
        with self._transaction() as database:
            number = _enrol(database, SourceRole.DOCUMENTS, document_id, self._snapshot().documents)
            if grade is not None:
                _execute(database, "REPLACE INTO judgments VALUES (?, ?, ?)", query, number, grade)
                return
            for table in _JUDGMENT_TABLES:
                _execute(database, f"DELETE FROM {table} WHERE query = ? AND document = ?", query, number)

    def import_judgments(self, judgments: dict[str, dict[str, int]]) -> None:
        """Grades by query text and document id. Documents that the library lacks are kept too."""
        documents = self._snapshot().documents
        with self._transaction() as database:
            for query, grades in judgments.items():
                for document_id, grade in grades.items():
                    number = _enrol(database, SourceRole.DOCUMENTS, document_id, documents)
                    _execute(
                        database, "REPLACE INTO imported_judgments VALUES (?, ?, ?)", query, number, grade
                    )

    def has_imported_judgments(self) -> bool:
        return bool(self._read("SELECT 1 FROM imported_judgments LIMIT 1"))

    def clear_imported_judgments(self) -> None:
        self._run("DELETE FROM imported_judgments")

    def judgments(self) -> dict[str, dict[str, int]]:
        """The user's own grade stands in place of an imported one."""
        judgments: dict[str, dict[str, int]] = {}
        for table in _JUDGMENT_TABLES:
            for query, document_id, grade in self._read(f"SELECT query, id, grade FROM {table} {_WITH_ID}"):
                judgments.setdefault(query, {})[document_id] = grade
        return judgments

    def reject_concept(self, document_id: str, iri: str, rejected: bool = True) -> None:
        add = "INSERT OR IGNORE INTO rejected_concepts VALUES (?, ?)"
        remove = "DELETE FROM rejected_concepts WHERE document = ? AND iri = ?"
        self._run(add if rejected else remove, self._number(document_id), iri)

    def rejected_concepts(self) -> list[tuple[str, str]]:
        """Pairs of a document's id and a concept's IRI."""
        return self._read(f"SELECT id, iri FROM rejected_concepts {_WITH_ID}")

    def add_name(self, iri: str, name: str) -> None:
        self._run("INSERT OR IGNORE INTO added_names VALUES (?, ?)", iri, " ".join(name.split()))

    def remove_name(self, iri: str, name: str) -> None:
        self._run("DELETE FROM added_names WHERE iri = ? AND name = ?", iri, " ".join(name.split()))

    def added_names(self) -> list[tuple[str, str]]:
        """Pairs of a concept's IRI and a name."""
        return self._read("SELECT iri, name FROM added_names ORDER BY rowid")

    def move_link(self, reference_id: str, document_id: str | None) -> None:
        """Say which document a reference is about, or with None that it is about none."""
        target = None if document_id is None else self._number(document_id)
        self._run("REPLACE INTO moved_links VALUES (?, ?)", self._reference_number(reference_id), target)

    def restore_link(self, reference_id: str) -> None:
        self._run("DELETE FROM moved_links WHERE reference = ?", self._reference_number(reference_id))

    def moved_links(self) -> dict[str, str | None]:
        source = "JOIN documents AS source ON source.number = reference"
        target = "LEFT JOIN documents AS target ON target.number = document"
        return dict(self._read(f"SELECT source.id, target.id FROM moved_links {source} {target}"))

    def follow_renames(self, snapshot: Snapshot) -> None:
        """Move work from documents that have gone to new ones with the same text."""
        for role, collection in snapshot.collections.items():
            known = self._read(
                f"SELECT number, id, fingerprint FROM documents WHERE role = ? AND {_HAS_WORK}", role
            )
            if changes := list(_followed(known, collection)):
                with self._transaction() as database:
                    for change in changes:
                        update = "UPDATE OR REPLACE documents SET id = ?, fingerprint = ? WHERE number = ?"
                        _execute(database, update, *change)

    def check(self) -> None:
        """Raises LibraryError if the database is damaged."""
        if (verdict := self._read("PRAGMA integrity_check(1)")) not in ([], [("ok",)]):
            raise self._unusable(verdict[0][0])

    def _unusable(self, cause: object) -> LibraryError:
        is_sound = isinstance(cause, sqlite3.OperationalError | OSError)  # the disk is full, for example
        remedy = "" if is_sound else " The file is damaged: restore it from a backup, or move it away."
        return LibraryError(f"Your stars and notes in {self._path} can't be used: {cause}.{remedy}")

    def _reference_number(self, reference_id: str) -> int:
        is_target = self._snapshot().self_referenced
        return self._number(reference_id, SourceRole.DOCUMENTS if is_target else SourceRole.REFERENCES)

    def _number(self, document_id: str, role: SourceRole = SourceRole.DOCUMENTS) -> int:
        collection = self._snapshot().collections[role]
        is_known = self._read("SELECT 1 FROM documents WHERE role = ? AND id = ?", role, document_id)
        if not is_known and document_id not in collection.rows_by_id:
            raise LibraryError(f"The library has no document {document_id}.")
        with self._transaction() as database:
            return _enrol(database, role, document_id, collection)

    def _read(self, statement: str, *values: object) -> list[Any]:
        return self._run(statement, *values) if self._path.exists() else []

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._transaction() as database:
            return _execute(database, statement, *values)

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        """A connection of its own each time, so that any thread may call."""
        try:
            if not self._path.exists():
                self._path.touch(0o600)
            with contextlib.closing(sqlite3.connect(self._path, timeout=30)) as database, database:
                database.executescript(f"PRAGMA trusted_schema = OFF; BEGIN; {_SCHEMA} COMMIT;")
                yield database
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            raise self._unusable(error) from error


def _followed(known: list[tuple[int, str, int]], collection: Collection) -> Iterator[tuple[str, int, int]]:
    """The new id and fingerprint, and the number, of each known document that has changed or moved."""
    lost = {fingerprint for _, old_id, fingerprint in known if old_id not in collection.rows_by_id}
    taken = {old_id for _, old_id, _ in known}
    heirs: dict[int, list[str]] = defaultdict(list)
    for row in (collection.live & np.isin(collection.fingerprints, list(lost))).nonzero()[0].tolist():
        if collection.ids[row] not in taken:
            heirs[collection.fingerprints.item(row)].append(collection.ids[row])
    for number, old_id, old_fingerprint in known:
        if old_id in collection.rows_by_id:
            fingerprint = collection.fingerprints.item(collection.rows_by_id[old_id])
            if fingerprint != old_fingerprint:
                yield old_id, fingerprint, number
        elif twins := heirs.get(old_fingerprint):
            heir = min(twins, key=lambda it: (os.path.basename(it) != os.path.basename(old_id), it))
            twins.remove(heir)
            yield heir, old_fingerprint, number


def _enrol(database: sqlite3.Connection, role: SourceRole, document_id: str, collection: Collection) -> int:
    row = collection.rows_by_id.get(document_id)
    fingerprint = 0 if row is None else collection.fingerprints.item(row)
    _execute(
        database, "INSERT OR IGNORE INTO documents VALUES (NULL, ?, ?, ?)", role, document_id, fingerprint
    )
    return int(
        _execute(database, "SELECT number FROM documents WHERE role = ? AND id = ?", role, document_id)[0][0]
    )


def _execute(database: sqlite3.Connection, statement: str, *values: object) -> list[Any]:
    rows = database.execute(statement, [it.encode(*_CODING) if isinstance(it, str) else it for it in values])
    return [tuple(it.decode(*_CODING) if isinstance(it, bytes) else it for it in row) for row in rows]
