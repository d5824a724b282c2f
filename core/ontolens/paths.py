"""Questions about paths that are answered without asking the disk."""

import os


def is_under(path: str, folder: str) -> bool:
    """Whether the path is the folder itself, or anywhere inside it."""
    return path.startswith(folder) and (
        path[len(folder) : len(folder) + 1] in ("", os.sep) or folder.endswith(os.sep)
    )
