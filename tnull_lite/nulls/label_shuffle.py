"""The null model that keeps the edges, and moves a column among nodes of one age."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from numbers import Integral

import numpy as np
import pandas as pd

from tnull_lite.engine.arrays import shuffled
from tnull_lite.engine.groups import Groups, numbered
from tnull_lite.engine.parallel import Seed
from tnull_lite.errors import InputError
from tnull_lite.network.alignment import by_node
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.nulls.model import NullModel


class LabelShuffle(NullModel):
    """Keep every edge, and shuffle one column of the nodes among nodes of about the same age.

    It asks whether a group is cited less than its age would explain. The DCM cannot ask that,
    because it fixes each node's citations.

    Parameters
    ----------
    net : GrowingNetwork
        The real network.
    column : str or Series
        A column of `net.nodes`, or a named Series by id, which is added to it. Nodes that have no
        value take no part.
    within : str or list of str, optional
        Values move only among nodes that also agree in these columns, such as a field. In a
        two-mode network they also stay on their own side.
    peers : int
        Dates are joined, oldest first, into cohorts of at least this many nodes. With `within`,
        cohorts widen to hold as many of each field, but to no more than 2% of all nodes.

    Examples
    --------
    >>> null = tn.LabelShuffle(tn.grow(500), "fitness")
    >>> null.sample(rng=0).edges.equals(null.net.edges), null.testable
    (True, True)
    """

    def __init__(
        self,
        net: GrowingNetwork,
        column: str | pd.Series,
        *,
        within: str | Sequence[str] = (),
        peers: int = 10,
    ) -> None:
        nodes, fields = net.nodes, list(within) if isinstance(within, list | tuple) else [within]
        fields = [name for name in fields if name is not None]
        if isinstance(column, pd.Series):
            nodes[str(column.name)] = by_node(net, column)
            column = str(column.name)
        for name in [column, *fields]:
            if not isinstance(name, str) or name not in nodes.columns[1:]:
                raise InputError(f"{name!r:.60} is none of the columns {list(nodes)[1:]}.")
        if not (isinstance(peers, Integral) and peers >= 1):
            raise InputError(f"peers must be a whole number of nodes, 1 or more, not {peers!r}.")
        self.column: str = column
        self.within: list[str] = fields
        self._table: pd.DataFrame = nodes.drop(columns="time")
        self.net = replace(net, _node_columns=self._table)
        known = (nodes[column].notna() & ~nodes[column].isin([""])).to_numpy()
        self._known: np.ndarray = known
        if not known.any():
            raise InputError(f"No node has a value in the column {column!r}.")
        self._fields: list[np.ndarray] = [numbered(nodes[name]) for name in fields]
        if (sides := net.sides) is not None:  # the side of a node without edges is unknown
            is_linked = np.isin(np.arange(net.n_nodes), [net.source, net.target])
            self._fields.append(numbered(np.where(is_linked, sides, -1)))
        n_fields = np.prod([field.max() + 1.0 for field in self._fields])
        self._size: int = int(max(peers, min(peers * n_fields, known.sum() / 50)))
        first_dates = _firsts(net.birth[known], self._size)
        self._cohort: np.ndarray = first_dates.searchsorted(net.birth, "right")

    @cached_property
    def _groups(self) -> Groups:
        return Groups.of(self._cohort, self._fields, ~self._known, self._known)

    def sample(self, rng: Seed = None) -> GrowingNetwork:
        """Draw one network with the same edges, and the column shuffled."""
        groups, table = self._groups, self._table.copy(deep=False)
        state = np.random.default_rng(rng).integers(2**64, size=1, dtype=np.uint64)
        donors = shuffled(groups.sort(np.arange(len(table))), groups.bounds, groups.free, state)
        table[self.column] = table[self.column].array[groups.unsort(donors)]
        return replace(self.net, _node_columns=table)

    @property
    def words(self) -> str:
        same = " and ".join(["age", *self.within, *["kind"] * (self.net.sides is not None)])
        cohorts = f"in cohorts of at least {self._size:,} nodes"
        return f"a shuffle of the label “{self.column}” among nodes of the same {same}, {cohorts}"

    @cached_property
    def doubled(self) -> list[NullModel]:
        """This model with neighbouring cohorts joined in pairs, in each of the two ways."""
        models = [copy(self), copy(self)]
        for shift, model in enumerate(models):
            model._cohort = (self._cohort + shift) // 2
            for name in ("_groups", "replaced"):
                vars(model).pop(name, None)
        return [*models]

    @cached_property
    def replaced(self) -> float:
        """How many values a sample changes, as a share of what a free shuffle would change."""
        group = self._groups.spread(np.arange(len(self._groups.free)))[self._known]
        value = numbered(self._table[self.column])[self._known]
        counts = pd.DataFrame({"group": group, "value": value}).value_counts()
        kept = ((counts**2).groupby("group").sum() / counts.groupby("group").sum()).sum()
        kept_if_free = (np.bincount(value) ** 2).sum() / len(value)
        return float((len(value) - kept) / max(len(value) - kept_if_free, 1))

    @property
    def testable(self) -> bool:
        return self.replaced >= 0.1


def _firsts(birth: np.ndarray, size: int) -> np.ndarray:
    """Return the dates that start a new cohort, such that each cohort has `size` nodes or more."""
    starts = [0]
    for first in (1 + np.flatnonzero(np.diff(birth))).tolist():
        if min(first - starts[-1], len(birth) - first) >= size:
            starts.append(first)
    return birth[starts[1:]]
