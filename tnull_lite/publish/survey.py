"""What the build knows of a dataset without holding its network."""

import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tnull_lite.chapter import Words, kinds
from tnull_lite.chapter.text import write_csv
from tnull_lite.io.datasets import Description, describe, registered
from tnull_lite.io.facts import load_with_facts
from tnull_lite.network.memberships import memberships
from tnull_lite.nulls.layers import time_span
from tnull_lite.publish.fingerprints import digest, input_hashes, input_size
from tnull_lite.publish.folders import sha256

LARGE = 20 * 2**20  # bytes of input
LEFT_OUT = "left_out.csv"


@dataclass(frozen=True)
class Dataset:
    """A dataset of one build."""

    name: str  # of its page and its folder of results
    description: Description
    hashes: list[tuple[str, str]]
    facts: dict[str, Any]
    key: str  # a hash of its description and its files
    left_out: Path  # the table of the rows that were left out

    @property
    def words(self) -> Words:
        return Words(**self.facts["words"])

    @property
    def title(self) -> str:
        """Its title, which says so if the network is synthetic."""
        title = self.description.title
        is_unmarked = self.description.synthetic and "synthetic" not in title.lower()
        return f"{title} (synthetic)" if is_unmarked else title

    @cached_property
    def is_registered(self) -> bool:
        name = self.description.name
        return name in registered() and self.description == describe(name)

    @property
    def reference(self) -> str:
        """What names it in a chapter or a command, from the folder that holds the site."""
        if self.is_registered:
            return self.description.name
        return f"html/results/{self.name}/description.yml"


def survey(name: str, description: Description, cache: Path, helper: str) -> Dataset:
    """Return a dataset, which is read only if the cache does not know it."""
    hashes = input_hashes(description)
    key = digest(description.to_yaml(), hashes)
    folder = cache / "surveys" / name
    saved = folder / f"{digest(key, helper, sha256(Path(__file__)))}.json"
    if not saved.exists():
        folder.mkdir(parents=True, exist_ok=True)
        for outdated in folder.glob("*.json"):
            outdated.unlink()
        read = _read if input_size(description) < LARGE else _read_elsewhere
        draft = folder / "draft"
        draft.write_text(json.dumps(read(description, folder)), encoding="utf-8")
        draft.replace(saved)
    facts = json.loads(saved.read_bytes())
    return Dataset(name, description, hashes, facts, key, folder / LEFT_OUT)


def _read(description: Description, folder: Path) -> dict[str, Any]:
    """Save the rows that are left out, and return the facts that pages and chapters go by."""
    net, facts = load_with_facts(description)
    labels = {}
    for role, column in {"group": description.group, "authors": description.authors}.items():
        if column:
            matrix, values = memberships(net, column)
            n_without = int((matrix.sum(axis=1) == 0).sum())
            labels[role] = {"column": column, "n_values": len(values), "n_without": n_without}
    write_csv(net.record.table(), folder / LEFT_OUT)
    start, end = time_span(net)
    return facts | {
        "kinds": sorted([*kinds(net), *labels, *(["milestones"] if len(net.milestones) else [])]),
        "labels": labels,
        "words": vars(Words.of(net, description)),
        "n_stray": int(((net.time < start) | (net.time > end)).sum()),
    }


def _read_elsewhere(description: Description, folder: Path) -> dict[str, Any]:
    """Read in another process, so that its memory is free again before the chapters start."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as reader:
        return reader.submit(_read, description, folder).result()
