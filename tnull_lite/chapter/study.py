"""What a chapter runs on: a dataset's network, the settings in force, and their null model."""

import warnings
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from tnull_lite.chapter.text import escape, listed
from tnull_lite.chapter.words import Words, kinds
from tnull_lite.errors import DataWarning, InputError, warn
from tnull_lite.io.datasets import LEAD, Description, describe
from tnull_lite.nulls.dcm import DCM
from tnull_lite.settings import Settings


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
        is None comes from the dataset's description, or else is the default. One that is absent
        is not taken by the chapter.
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
    words : Words
        What to call its nodes, edges, groups and milestones, and how to write its dates.
    kinds : set of str
        What `kinds` says of the network.
    is_default : bool
        Whether this is the run that the book's prose interprets: the RFCs, with no setting changed.
    notes : list of str
        Which chosen settings were adapted, and what else a reader should know of the layers.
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
        if edges and dataset not in (None, LEAD):
            raise InputError(
                f"Both edges ({edges}) and dataset ({dataset}) are set, and only one can be read. "
                "To use the dataset, set edges, nodes and milestones to None. To use those files, "
                "set dataset to None."
            )
        own = Description.from_files(edges, nodes, milestones) if edges else None
        self.description = own or describe(dataset)
        self.title = escape(self.description.title)
        given = {name: parameters[name] for name in Settings.model_fields if name in parameters}
        asked = Settings.resolve(self.description.parameters, given)
        unchanged = dict(asked) == dict(Settings.resolve(self.description.parameters))
        self.is_default = unchanged and self.description == describe(LEAD)
        # What was left out is on the network, and `portrait` tells it.
        with warnings.catch_warnings(action=None if own else "ignore", category=DataWarning):
            self.net = self.description.load()
        self.kinds, self.words = kinds(self.net), Words.of(self.net, self.description)
        self.settings = _adapted(asked, self.net.n_nodes)
        self.notes = [
            f"The setting {name} = {value:g} does not suit a network of {self.net.n_nodes:,} "
            f"{self.words.nodes}, so it is {getattr(self.settings, name):g} here."
            for name, value in asked.given.items()
            if name in given and value != getattr(self.settings, name)
        ]
        self._taken = set(given)

    @cached_property
    def null(self) -> DCM:
        """The DCM with the study's layers and method."""
        with warnings.catch_warnings(record=True, action="always", category=DataWarning) as caught:
            null = DCM(self.net, self.settings.layers, self.settings.method)
        for message in [str(each.message) for each in caught if each.category is DataWarning]:
            self.notes.append(message)
            warn(message)
        return null

    def used(self) -> dict[str, Any]:
        """Return the settings that the chapter takes, its null model in words, and the notes."""
        used = self.settings.model_dump(include=self._taken) | {"notes": self.notes}
        if "layers" in self._taken:
            about = ("words", "layering", "layer_rule", "sampling", "replaced")
            used["null"] = {name: getattr(self.null, name) for name in about}
        return used

    def names(self, ids: Iterable[Any]) -> list[str]:
        """Name these nodes by their id and, if they have one, their label."""
        labels = self.net.nodes.reindex(index=ids, columns=["label"])["label"]
        return [f"{id_}" if pd.isna(text) else f"{text} ({id_})" for id_, text in labels.items()]

    def portrait(self) -> str:
        """Return Markdown that says what was read, what was left out and what was adapted."""
        net, w = self.net, self.words
        origin = "synthetic network" if self.description.synthetic else "network"
        lost = [f"{escape(reason)} ({count:,})" for reason, count in net.left_out.items()]
        sentences = [
            f"The data is **{self.title}**: a {origin} of {net.n_nodes:,} {w.nodes} and "
            f"{net.n_edges:,} {w.edges}, {w.period}.",
            f"Each {w.node} is dated by the first {w.edge}." if net.inferred else "",
            "" if net.directed else f"The {w.edges} have no direction.",
            f"We left out {listed(lost)}." if lost else "Nothing in the input was left out.",
            *map(escape, self.notes),
        ]
        return " ".join(filter(None, sentences))


def _adapted(settings: Settings, n_nodes: int) -> Settings:
    """Narrow a window that is too wide to tell ages apart, and widen a top that holds no node."""
    window = max(2, n_nodes // 20 * 2) if settings.window > n_nodes / 2 else None
    top = 1 / n_nodes if settings.top * n_nodes < 1 else None
    return Settings.resolve(settings.given, {"window": window, "top": top})
