"""Put finished files into a folder that may hold the user's own.

A manifest in the folder lists each file that we wrote, with its hash. Any other file, and one of
ours that was edited since, is the user's: it is never deleted or overwritten.
"""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from tnull_lite.errors import InputError
from tnull_lite.io.files import MANIFEST

CACHE = ".tnull"  # inside --out: the lock, and the finished chapters
SCRATCH = ".tnull-scratch-"
type Listing = set[tuple[str, str]]  # a file's path inside the folder, and its hash


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def listing(folder: Path) -> Listing:
    """Return every file under a folder but its manifest."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {(path.relative_to(folder).as_posix(), sha256(path)) for path in files}


def ours(folder: Path) -> Listing:
    """Return the files that we wrote and that are still as we left them."""
    manifest = folder / MANIFEST
    listed = json.loads(manifest.read_text(encoding="utf-8")) if manifest.exists() else []
    return {
        (name, digest)
        for name, digest in listed
        if (folder / name).is_file() and sha256(folder / name) == digest
    }


def record(folder: Path, files: Listing) -> None:
    draft = folder / f"{MANIFEST}.new"
    draft.write_text(json.dumps(sorted(files)), encoding="utf-8")
    draft.replace(folder / MANIFEST)


def check_free(folder: Path, names: Iterable[str]) -> None:
    """Refuse to write `names` into a folder where that would overwrite a file of the user's."""
    own = {name for name, _ in ours(folder)}
    for name in sorted(set(names) - own):
        parents = (folder / parent for parent in Path(name).parents)
        if (folder / name).exists() or any(parent.is_file() for parent in parents):
            raise InputError(
                f"Writing {folder / name} would overwrite a file that tnull did not write, or "
                "that was edited since. Move it away, or name another folder with --out."
            )


def deliver(finished: Path, folder: Path) -> None:
    """Move the files of `finished` into `folder`, in place of those that we wrote there before."""
    new, old = listing(finished), ours(folder)
    names = {name for name, _ in new}
    check_free(folder, names)
    folder.mkdir(parents=True, exist_ok=True)
    record(folder, old | new)  # if we are stopped from here on, the next run knows both as ours
    with if_interrupted(lambda: f"{folder} holds old and new files. Run the command again."):
        for name, _ in new - old:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (finished / name).replace(folder / name)
        for name in {name for name, _ in old} - names:
            (folder / name).unlink()
            for parent in Path(name).parents[:-1]:
                with suppress(OSError):  # it still holds something
                    (folder / parent).rmdir()
        record(folder, new)


@contextmanager
def claim(out: Path) -> Iterator[None]:
    """Keep other commands out of `out`, and clear the scratch folders that a killed one left."""
    (out / CACHE).mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(out / CACHE / "lock").acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"Another tnull command is writing into {out}. "
            "Wait until it ends, or name another folder with --out."
        ) from None
    with held:
        for folder in (out, out / CACHE):
            for left in folder.glob(f"{SCRATCH}*"):
                shutil.rmtree(left, ignore_errors=True)
        yield


@contextmanager
def if_interrupted(state: Callable[[], str]) -> Iterator[None]:
    """Add to a KeyboardInterrupt in this block a note of what is kept, for the command to print."""
    try:
        yield
    except KeyboardInterrupt as interruption:
        interruption.add_note(state())
        raise


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """Give a temporary folder inside `folder`, so that files leave it whole, by a rename."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=SCRATCH, dir=folder, ignore_cleanup_errors=True) as name:
        yield Path(name).resolve()
