"""Public datasets' files: taken from $TNULL_DATA_DIR, or downloaded once and checked by hash."""

import os
import warnings
from importlib import import_module
from pathlib import Path
from typing import Any

from tnull_lite.errors import InputError

_CAUSES = {
    "SHA256 hash": "its SHA-256 is wrong",
    "IncompleteRead": "the transfer was cut off",
    "ConnectionError": "there is no connection",
    "Timeout": "the server does not answer",
}


def is_present(dataset: str, file: str) -> bool:
    """Say whether a dataset's file is on this machine."""
    return bool(_own_copy(dataset, file)) or (_cache(dataset) / file).is_file()


def fetch(dataset: str, file: str, url: str, sha256: str) -> Path:
    """Return the path of a file that has the right hash, after downloading it if need be."""
    if path := _own_copy(dataset, file):
        if _pooch().file_hash(str(path)) != sha256.lower():
            raise InputError(f"{path} is not the file that {dataset} needs: its SHA-256 differs.")
        return path
    try:
        # pooch downloads to a temporary name, and renames only a whole file with the right hash.
        return Path(_pooch().retrieve(url, f"sha256:{sha256}", fname=file, path=_cache(dataset)))
    except (OSError, ValueError) as error:
        cause = next((cause for sign, cause in _CAUSES.items() if sign in repr(error)), str(error))
        raise InputError(
            f"Could not download {url}: {cause}. Try again, or save the file as "
            f"{Path('FOLDER', dataset, file)} and set TNULL_DATA_DIR to FOLDER."
        ) from None


def _pooch() -> Any:
    """Import pooch, which takes long enough to be put off until a dataset needs it."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "IProgress not found")  # for a bar that we do not show
        return import_module("pooch")


def _own_copy(dataset: str, file: str) -> Path | None:
    folder = os.environ.get("TNULL_DATA_DIR")
    path = Path(folder or "").expanduser().absolute() / dataset / file
    return path if folder and path.is_file() else None


def _cache(dataset: str) -> Path:
    return _pooch().os_cache("tnull-lite") / dataset
