"""Finds pretrained models on this computer, and downloads them. Nothing else in Ontolens uses the network."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ontolens.models.errors import MissingModelError, ModelError
from ontolens.progress import Monitor

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
QUIET_HUB = dict.fromkeys(("HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_PROGRESS_BARS"), "1")


class Layout(NamedTuple):
    """The files of a usable model."""

    weights: tuple[str, ...]
    """Any one will do. The best is first."""
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()

    def weights_in(self, folder: Path) -> Path | None:
        if not all(os.path.isfile(folder / name) for name in self.required):
            return None
        return next((folder / name for name in self.weights if os.path.isfile(folder / name)), None)

    def lacking(self, model: str) -> ModelError:
        return ModelError(
            f"{model} is not a usable model. It needs {', '.join(self.required)} "
            f"and one of {', '.join(self.weights)}."
        )


def chosen_model(name_or_folder: str | os.PathLike[str], layout: Layout) -> str:
    """As it is saved: a hub name, or a folder's absolute path."""
    given = os.path.expanduser(name_or_folder)
    if _HUB_NAME.fullmatch(given) and not os.path.isdir(given):
        return given
    if not os.path.isdir(given):
        raise ModelError(f'"{given}" is neither a folder nor a name on the model hub, such as OWNER/MODEL.')
    if not layout.weights_in(Path(given)):
        raise layout.lacking(given)
    return os.path.abspath(given)


def local_folder(model: str, layout: Layout) -> Path | None:
    """Reads the hub's cache directly, since importing its client takes a quarter of a one-shot search."""
    folder = Path(model)
    if not folder.is_absolute():
        repository = _cache() / f"models--{model.replace('/', '--')}"
        try:
            folder = repository / "snapshots" / (repository / "refs" / "main").read_text("ascii").strip()
        except (OSError, ValueError):
            return None
    return folder if layout.weights_in(folder) else None


def obtain(model: str, layout: Layout, monitor: Monitor, *, download: bool = True) -> Path:
    """The model's folder. The hub is contacted only if there is none."""
    if folder := local_folder(model, layout):
        return folder
    if os.path.isabs(model):
        raise MissingModelError(f"The model in {model} is no longer there.")
    if not download or os.environ.get("HF_HUB_OFFLINE", "").lower() in {"1", "on", "true", "yes"}:
        raise _missing(model, "downloads are turned off")
    from ontolens.models.background import in_child

    monitor.report(f"Downloading the model {model} (once; nothing of yours is sent)")
    return in_child(monitor, _download, model, layout, _cache(), environment=QUIET_HUB)


def _missing(model: str, cause: str) -> MissingModelError:
    return MissingModelError(
        f"The model {model} is not on this computer, and {cause}. The rankers that don't need it still work."
    )


def _cache() -> Path:
    shared = os.path.join(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    cache = os.environ.get("HF_HUB_CACHE") or os.path.join(os.environ.get("HF_HOME") or shared, "hub")
    return Path(os.path.expanduser(cache)).absolute()


def _download(model: str, layout: Layout, cache: Path) -> Path:
    from huggingface_hub import constants, hf_hub_download, model_info
    from huggingface_hub.errors import RepositoryNotFoundError

    try:
        # Unlike a download, this is not retried, so a computer with no network finds out at once.
        listing = model_info(model, timeout=constants.HF_HUB_ETAG_TIMEOUT, token=False).siblings or []
        for name in _wanted(model, layout, [it.rfilename for it in listing]):
            file = hf_hub_download(model, name, cache_dir=cache, token=False)
    except ModelError:
        raise
    except RepositoryNotFoundError:
        raise _missing(model, "the hub has no public model of that name") from None
    except Exception as error:  # the hub's client lets those of its HTTP library through
        raise _missing(
            model, f"it can't be downloaded ({str(error).strip().partition(chr(10))[0]})"
        ) from None
    return Path(file).parents[name.count("/")]


def _wanted(model: str, layout: Layout, offered: Sequence[str]) -> list[str]:
    """The weights are last, so that a download that was cut short is not taken for a whole one."""
    weights = [name for name in layout.weights if name in offered]
    if not weights or not set(layout.required) <= set(offered):
        raise layout.lacking(model)
    return [*(name for name in (*layout.required, *layout.optional) if name in offered), weights[0]]
