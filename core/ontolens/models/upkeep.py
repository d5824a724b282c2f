"""Builds the models that rankers need, and keeps those that exist up to date."""

import contextlib
from pathlib import Path

from ontolens.models.embeddings import is_embedded
from ontolens.models.encoder import LAYOUT
from ontolens.models.errors import MissingModelError
from ontolens.models.hub import local_folder
from ontolens.progress import Monitor
from ontolens.settings import Settings
from ontolens.store.snapshot import Snapshot


def catch_up(
    snapshot: Snapshot, settings: Settings, models: Path, monitor: Monitor, *, download: bool
) -> None:
    """After indexing. A missing embedding model is no failure: the status reports it."""
    from ontolens.models.embedding_run import embed_library

    if settings.embeddings:
        with contextlib.suppress(MissingModelError):
            embed_library(snapshot, settings.model, models, monitor, download=download)


def models_behind(snapshot: Snapshot, settings: Settings, models: Path) -> list[str]:
    """What the next `catch_up` has to do."""
    return ["embeddings"] if settings.embeddings and not is_embedded(snapshot, settings.model, models) else []


def missing_model(settings: Settings) -> str:
    return settings.model if settings.embeddings and not local_folder(settings.model, LAYOUT) else ""
