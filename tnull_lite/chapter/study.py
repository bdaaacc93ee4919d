"""What a chapter runs on: a dataset's network, the settings in force, and their null model."""

import warnings
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from tnull_lite.chapter.text import counted, escape, listed
from tnull_lite.errors import DataWarning, InputError
from tnull_lite.io.datasets import Description, describe
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.nulls.dcm import DCM
from tnull_lite.nulls.layers import STRAY, cut
from tnull_lite.settings import Settings


def kinds(net: GrowingNetwork) -> set[str]:
    """Say whether a network is "directed", a "citation" network, or "other" than a plain one."""
    citation = net.directed and not net.inferred and np.array_equal(net.time, net.birth[net.source])
    other = not citation or net.end is not None
    found = {"directed": net.directed, "citation": citation, "other": other}
    return {kind for kind, applies in found.items() if applies}


def available(dataset: str) -> bool:
    """Say whether a dataset can be loaded without a download."""
    return describe(dataset).available


class Study:
    """Load a dataset, and settle the settings for it.

    Parameters
    ----------
    dataset : str
        A registered name, or the path of a description.
    parameters : mapping
        A notebook's `globals()`, in which the names of `Settings` are looked up. A setting that
        is None comes from the dataset's description, or else is the default.
    edges, nodes, milestones : path, optional
        Files to read in place of the dataset, as `tn.read` does.

    Attributes
    ----------
    net : GrowingNetwork
        The network.
    description : Description
        Where it comes from, with its `title`, `milestone_name`, `group` and `authors`.
    title : str
        Its title, ready for Markdown.
    settings : Settings
        The settings, adapted to the network where they did not suit it.
    notes : list of str
        What was adapted, and what else a reader should know of the layers.
    """

    def __init__(
        self,
        dataset: str,
        parameters: Mapping[str, Any],
        edges: Any = None,
        nodes: Any = None,
        milestones: Any = None,
    ) -> None:
        if not edges and (nodes or milestones):
            raise InputError("nodes and milestones go with edges. Name that file too.")
        own = Description.from_files(edges, nodes, milestones) if edges else None
        self.description = own or describe(dataset)
        self.title = escape(self.description.title)
        given = {name: parameters.get(name) for name in Settings.model_fields}
        asked = Settings.resolve(self.description.parameters, given)
        # What was left out is on the network, and `portrait` tells it.
        with warnings.catch_warnings(action=None if own else "ignore", category=DataWarning):
            self.net = self.description.load()
        self.settings, adapted = _adapt(asked, self.net)
        self.layering, remarks = _layering(self.settings, self.net)
        self.notes = remarks + adapted

    @cached_property
    def null(self) -> DCM:
        """The DCM with the study's layers and method."""
        return DCM(self.net, self.settings.layers, self.settings.method)

    @property
    def kinds(self) -> set[str]:
        """What `kinds` says of the network."""
        return kinds(self.net)

    def names(self, ids: Iterable[Any]) -> list[str]:
        """Name these nodes by their id and, if they have one, their label."""
        labels = self.net.nodes.reindex(index=ids, columns=["label"])["label"]
        return [f"{id_}" if pd.isna(text) else f"{text} ({id_})" for id_, text in labels.items()]

    def portrait(self) -> str:
        """Return Markdown that says what was read, what was left out and what was adapted."""
        net, origin = self.net, "synthetic network" if self.description.synthetic else "network"
        edges = counted(net.n_edges, "directed edge" if net.directed else "undirected edge")
        lost = [f"{escape(reason)} ({count:,})" for reason, count in net.left_out.items()]
        sentences = [
            f"The data is **{self.title}**: a {origin} of {net.n_nodes:,} nodes and {edges}, with "
            f"nodes born from {net.birth[0] // 1:.0f} to {net.birth[-1] // 1:.0f}.",
            "Each node is dated by its first edge." if net.inferred else "",
            "" if net.directed else "An edge counts as a citation in both directions.",
            f"We left out {listed(lost)}." if lost else "Nothing in the input was left out.",
            *map(escape, self.notes),
        ]
        return " ".join(filter(None, sentences))


def _layering(settings: Settings, net: GrowingNetwork) -> tuple[str, list[str]]:
    """Return the layers in words, and what a reader should know of them."""
    with warnings.catch_warnings(record=True, action="always", category=DataWarning) as strays:
        layering = cut(net, settings.layers)
    notes = [str(warning.message) for warning in strays]
    used = 1 + np.count_nonzero(np.diff(layering.layer[layering.layer != STRAY]))
    if used < layering.count / 2:
        notes.append(
            f"Only {used:,} of the {layering.count:,} layers hold edges, as the dates are few "
            "or uneven. The empty layers have no effect."
        )
    return layering.words, notes


def _adapt(settings: Settings, net: GrowingNetwork) -> tuple[Settings, list[str]]:
    """Change the settings that do not suit the network, and say so."""
    changed: dict[str, Any] = {}
    notes = []
    if settings.window > net.n_nodes / 2:
        changed["window"] = max(2, net.n_nodes // 20 * 2)
        notes.append(
            f"A window of {settings.window:,} is too wide to tell the ages of {net.n_nodes:,} "
            f"nodes apart, so it is {changed['window']:,} here."
        )
    if settings.top * net.n_nodes < 1:
        changed["top"] = 1 / net.n_nodes
        notes.append(
            f"The top {100 * settings.top:g}% of {net.n_nodes:,} nodes is less than one node, so "
            f"the top is {changed['top']:.1%} here."
        )
    if settings.n_resamples < 39:
        notes.append(f"A verdict at 5% needs 39 samples, and there are {settings.n_resamples}.")
    return Settings.resolve(settings.given, changed), notes
