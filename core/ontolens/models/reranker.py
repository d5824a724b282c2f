"""A cross-encoder, which reads a query and a passage together. It needs the `rerank` extra."""

import importlib.util
import os
import threading
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ontolens.models.encoder import well_formed
from ontolens.models.errors import ModelError
from ontolens.models.hub import QUIET_HUB, Layout, local_folder, obtain
from ontolens.progress import Monitor

MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
LAYOUT = Layout(
    ("model.safetensors",),
    ("config.json", "tokenizer.json", "tokenizer_config.json"),
    ("special_tokens_map.json", "vocab.txt"),
)
_PACKAGE = "sentence_transformers"
_in_use = threading.Lock()  # its tokenizer serves one thread at a time


def has_reranker() -> bool:
    return bool(importlib.util.find_spec(_PACKAGE) and local_folder(MODEL, LAYOUT))


def obtain_reranker(monitor: Monitor, *, download: bool) -> Path:
    if not importlib.util.find_spec(_PACKAGE):
        raise ModelError('bert-rerank is an optional extra. In the checkout, run: pip install ".[rerank]"')
    return obtain(MODEL, LAYOUT, monitor, download=download)


@lru_cache(200)  # a search's facets and later pages ask again
def log_odds(folder: Path, query: str, passage: str) -> float:
    """That the passage answers the query."""
    with _in_use:
        pair = (well_formed(query), well_formed(passage))
        return float(_cross_encoder(folder).predict([pair], show_progress_bar=False)[0])


@cache
def _cross_encoder(folder: Path) -> Any:
    os.environ.update(QUIET_HUB)
    from sentence_transformers import CrossEncoder

    try:
        return CrossEncoder(
            str(folder), device="cpu", local_files_only=True, activation_fn=lambda logits: logits
        )
    except Exception as error:  # the loaders' errors have no other common base
        raise ModelError(f"The reranking model in {folder} can't be used: {error}") from error
