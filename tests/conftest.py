"""No test downloads a model, or sees one that is cached, unless it asks for `embedding_model`."""

import os
import tempfile

import pytest

from ontolens.models.encoder import LAYOUT
from ontolens.models.errors import MissingModelError
from ontolens.models.hub import obtain
from ontolens.progress import UNWATCHED
from ontolens.settings import Settings

_REAL_HUB = {name: os.environ.get(name, "") for name in ("HF_HUB_CACHE", "HF_HUB_OFFLINE")}


def _use_real_hub(patch, *names):
    for name in names:
        if _REAL_HUB[name]:
            patch.setenv(name, _REAL_HUB[name])
        else:
            patch.delenv(name)


@pytest.fixture(scope="session", autouse=True)
def no_models():
    """For the whole session, since libraries are also made by fixtures of wider scope."""
    with tempfile.TemporaryDirectory() as empty, pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HUB_CACHE", empty)
        patch.setenv("HF_HUB_OFFLINE", "1")
        yield


@pytest.fixture(scope="session")
def embedding_folder(no_models):
    """The default model's folder. Libraries don't find it by themselves."""
    with pytest.MonkeyPatch.context() as patch:
        _use_real_hub(patch, *_REAL_HUB)
        try:
            return obtain(Settings().model, LAYOUT, UNWATCHED)
        except MissingModelError as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(str(error))


@pytest.fixture
def embedding_model(embedding_folder, monkeypatch):
    """The default model is cached, as after its one download. The hub stays out of reach."""
    _use_real_hub(monkeypatch, "HF_HUB_CACHE")
    return embedding_folder
