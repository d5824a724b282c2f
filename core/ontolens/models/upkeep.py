"""Builds the models that rankers need, and keeps those that exist up to date."""

import contextlib
import importlib.util
from pathlib import Path

from ontolens.models.embeddings import is_embedded
from ontolens.models.encoder import LAYOUT
from ontolens.models.errors import MissingModelError
from ontolens.models.hub import local_folder
from ontolens.models.reranker import has_reranker, obtain_reranker
from ontolens.models.shelf import Shelf
from ontolens.models.trained import PACKAGES, TOPICS_FROM, is_trained
from ontolens.progress import Monitor
from ontolens.settings import Settings
from ontolens.store.snapshot import Snapshot

_BY_EMBEDDINGS = ("bert", "bert-rerank")


def is_prepared(ranker: str, snapshot: Snapshot, settings: Settings, models: Path) -> bool:
    if ranker in PACKAGES:
        return is_trained(snapshot, ranker, models)
    if ranker == "bert-rerank" and not has_reranker():
        return False
    if ranker in _BY_EMBEDDINGS:
        return bool(local_folder(settings.model, LAYOUT)) and is_embedded(snapshot, settings.model, models)
    return True


def prepare(
    ranker: str, snapshot: Snapshot, settings: Settings, models: Path, monitor: Monitor, *, download: bool
) -> None:
    """Train, download or embed whatever the ranker lacks."""
    from ontolens.models.embedding_run import embed_library  # a search that lacks nothing needs neither
    from ontolens.models.training_run import train

    if ranker in PACKAGES:
        train(snapshot, ranker, models, monitor)
    if ranker == "bert-rerank":
        obtain_reranker(monitor, download=download)
    if ranker in _BY_EMBEDDINGS:
        embed_library(settings.model, models, monitor, download=download)


def catch_up(
    snapshot: Snapshot, settings: Settings, models: Path, monitor: Monitor, *, download: bool
) -> None:
    """After indexing. A missing embedding model is no failure: the status reports it."""
    for kind in _trained_kinds(models):
        prepare(kind, snapshot, settings, models, monitor, download=False)
    if settings.embeddings:
        with contextlib.suppress(MissingModelError):
            prepare(
                "bert",
                snapshot,
                settings,
                models,
                monitor,
                download=download and snapshot.documents.count > 0,
            )
            if snapshot.documents.count >= TOPICS_FROM:
                prepare("lsa", snapshot, settings, models, monitor, download=False)


def models_behind(snapshot: Snapshot, settings: Settings, models: Path) -> list[str]:
    """What the next `catch_up` can do with no download."""
    behind = [
        f"the {kind} model" for kind in _trained_kinds(models) if not is_trained(snapshot, kind, models)
    ]
    if settings.embeddings and not (missing_model(settings) or is_embedded(snapshot, settings.model, models)):
        behind.append("embeddings")
    return behind


def missing_model(settings: Settings) -> str:
    return settings.model if settings.embeddings and not local_folder(settings.model, LAYOUT) else ""


def _trained_kinds(models: Path) -> list[str]:
    """A library may come from a computer that had a package which this one lacks."""
    return [
        kind
        for kind, package in PACKAGES.items()
        if Shelf(models, kind).names() and importlib.util.find_spec(package)
    ]
