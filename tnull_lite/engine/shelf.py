"""A folder in which the processes of one build leave their samples for each other."""

import shutil
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

MOST = 2**29  # bytes for one owner
SPARE = 2**32  # bytes that stay free on the disk


class Shelf:
    """Keeps arrays of node numbers in `folder`, for all that have an equal `owner`."""

    def __init__(self, folder: Path, owner: object) -> None:
        self.folder = folder / _hash(owner)
        self.folder.mkdir(parents=True, exist_ok=True)

    def fetch(self, make: Callable[..., np.ndarray], *args: np.ndarray) -> np.ndarray:
        """Return `make(*args)`: from the shelf if it is there, and else put there if it fits."""
        path = self.folder / f"{_hash(args)}.npy"
        if path.exists():
            return np.load(path).astype(np.int64)
        nodes = make(*args)
        taken = 4 * nodes.size * len(list(self.folder.iterdir()))
        if taken < MOST and shutil.disk_usage(self.folder).free > SPARE:
            draft = self.folder / f"{uuid.uuid4()}.npy"
            np.save(draft, nodes.astype(np.int32))
            with suppress(PermissionError):  # Windows: another process was first, and is reading it
                draft.replace(path)
        return nodes


def _hash(value: object) -> str:
    import joblib

    return joblib.hash(value)
