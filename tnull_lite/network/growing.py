"""The one network type of the book."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from tnull_lite.engine.arrays import is_simple, newer_first
from tnull_lite.errors import InputError
from tnull_lite.network import cleaning
from tnull_lite.network.ids import chosen, locate, marked
from tnull_lite.network.record import Record
from tnull_lite.network.times import to_years

if TYPE_CHECKING:
    import networkx as nx
    from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False, repr=False)
class GrowingNetwork:
    """An immutable network whose nodes and edges each have a time, in years.

    Make one with `from_pandas`, `from_networkx`, `tn.read` or `tn.load`.

    Attributes
    ----------
    source, target : ndarray
        The ends of each edge as positions in `nodes`. The source cites the target; in an
        undirected network it is the newer end.
    time, birth : ndarray
        The time of each edge, earliest first, and that of each node, oldest first.
    directed : bool
        Whether an edge has a direction.
    repeated : bool
        Whether this is a network of events, such as messages, in which a pair may be linked again
        and again. Every event is then an edge, and `simple` gives the distinct pairs.
    inferred : bool
        Whether births come from each node's first edge, for want of dated nodes.
    record : Record
        The `files` and `columns` read, the files `skipped`, and a `table()` of the rows left out.

    Examples
    --------
    >>> edges = pd.DataFrame({"source": ["b", "c", "c"], "target": ["a", "a", "b"]})
    >>> nodes = pd.DataFrame({"id": ["a", "b", "c"], "time": [2000, 2001, 2002]})
    >>> tn.GrowingNetwork.from_pandas(edges, nodes).until(2001)
    <GrowingNetwork: 2 nodes, 1 directed edges, 2000 to 2001>
    """

    source: np.ndarray
    target: np.ndarray
    time: np.ndarray
    birth: np.ndarray
    directed: bool
    repeated: bool
    inferred: bool
    record: Record
    # Samples and snapshots share these tables, and use the first n_nodes or n_edges rows.
    _node_columns: pd.DataFrame
    _edge_columns: pd.DataFrame
    _hashes: np.ndarray  # of the ids, which order the nodes of one date
    _milestones: Iterable[Any] = ()

    def __post_init__(self) -> None:
        for array in (self.source, self.target, self.time, self.birth):
            array.flags.writeable = False

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected"
        times = np.r_[self.birth, self.time[-1:]] // 1
        years = f", {times[0]:.0f} to {times.max():.0f}" if self.n_nodes else ""
        edges = f"{self.n_edges:,} {kind} {'events' if self.repeated else 'edges'}"
        return f"<GrowingNetwork: {self.n_nodes:,} nodes, {edges}{years}>"

    @classmethod
    def from_pandas(
        cls,
        edges: pd.DataFrame,
        nodes: pd.DataFrame | None = None,
        *,
        source: str = "source",
        target: str = "target",
        node: str = "id",
        time: str = "time",
        milestones: Iterable[Any] = (),
        directed: bool | None = None,
        repeats: str | None = None,
        count: str | None = None,
        left_out: Mapping[str, int] | Record | None = None,
        time_format: str | None = None,
    ) -> Self:
        """Build a network from a table of edges and a table of nodes.

        Self-loops and edges with an unknown or undated end are left out, counted in `left_out`
        and warned of once. So are the repeats of a pair, unless the table is one of events.

        Parameters
        ----------
        edges, nodes : DataFrame
            Either may have the `time` column. An edge without a time has its source's. If no
            node has one, each is born with its first edge. A column `end` of `edges` says when
            an edge ends. All other columns are kept.
        source, target, node, time : str
            The names of the columns. `node` may also name the index of `nodes`.
        milestones : iterable
            The ids that experts picked, or a boolean mask of the rows of `nodes`.
        directed : bool, optional
            False if an edge has no direction. By default it has one, and you are asked to confirm
            that if over a fifth of the edges point to a node that is not yet born.
        repeats : {"keep", "first"}, optional
            Keep every row as an event, or only each pair's first. By default, a table is one of
            events if more than 1% of its rows link a pair again at a later time.
        count : str, optional
            A column of whole numbers that says how many events each row stands for.
        left_out : dict, optional
            Counts of rows dropped earlier, to report with the others.
        time_format : str, optional
            How to read times that could mean several things, as in `tn.read`.
        """
        if repeats not in (None, "keep", "first"):
            raise InputError(f"repeats must be 'keep' or 'first', not {repeats!r}.")
        record = left_out if isinstance(left_out, Record) else Record(Counter(left_out))
        standard = partial(cleaning.standard, time=time, time_format=time_format, record=record)
        ends = {"source": source, "target": target}
        if count:
            edges = cleaning.one_row_each(standard(edges, ends | {"count": count}), record)
            repeats = repeats or "counted"
        else:
            edges = standard(edges, ends)
        nodes = cleaning.nodes_of(edges) if nodes is None else standard(nodes, {"id": node})
        if (inferred := "time" not in nodes) and "time" not in edges:
            raise InputError(f"Neither the nodes nor the edges have a column of times, {time!r}.")
        wanted = chosen(milestones, nodes["id"]).drop_duplicates()

        sure, directed = directed is not None, directed is None or bool(directed)
        nodes, hashes = cleaning.clean_nodes(nodes, record)
        edges, repeated = cleaning.clean_edges(edges, nodes, directed, repeats, record)
        i, j, times = (edges.pop(name).to_numpy() for name in ("source", "target", "time"))
        birth = nodes.pop("time").to_numpy()
        net = cls(i, j, times, birth, directed, repeated, inferred, record, nodes, edges, hashes)
        if inferred:
            net = net._infer_births()
            record.add("nodes with no edge to date them", nodes.index.drop(net.ids).to_frame())
        elif directed:
            cleaning.check_direction(net.lag, sure)
        unknown = wanted[locate(wanted, net.ids) < 0]
        record.add("milestones that are not in the network", unknown.to_frame("id"))
        if record is not left_out:  # whoever brings a record may have more to add
            record.warn()
        return net.with_milestones(wanted)

    @classmethod
    def from_networkx(cls, graph: "nx.Graph", time: str = "time", **options: Any) -> Self:
        """Build a network as `from_pandas` does, from a graph with the attribute `time`.

        Each of a multigraph's parallel edges is a row, so `repeats` and `count` apply here too.
        """
        rows = [data | {"source": u, "target": v} for u, v, data in graph.edges(data=True)]
        edges = pd.DataFrame(rows, columns=None if rows else ["source", "target"])
        nodes = pd.DataFrame([data | {"id": name} for name, data in graph.nodes(data=True)])
        given = {key: graph.graph[key] for key in ("milestones", "repeats") if key in graph.graph}
        given["directed"] = graph.is_directed()
        return cls.from_pandas(edges, nodes, time=time, **given | options)

    @property
    def n_nodes(self) -> int:
        """The number of nodes."""
        return len(self.birth)

    @property
    def n_edges(self) -> int:
        """The number of edges. In a network of events, each event counts."""
        return len(self.time)

    @property
    def ids(self) -> pd.Index:
        """The ids of the nodes, oldest first."""
        index = self._node_columns.index
        return index if len(index) == self.n_nodes else index[: self.n_nodes]

    @property
    def nodes(self) -> pd.DataFrame:
        """A table indexed by id, oldest first: `time` and the node table's other columns."""
        table = self._node_columns.iloc[: self.n_nodes].copy()
        table.insert(0, "time", self.birth.copy())
        return table

    @property
    def edges(self) -> pd.DataFrame:
        """A table of `source`, `target`, `time` and the edge table's other columns."""
        ends = {"source": self.ids[self.source], "target": self.ids[self.target]}
        return pd.DataFrame(ends | {"time": self.time}).join(self._edge_columns)

    @property
    def milestones(self) -> pd.Index:
        """The ids that experts picked, oldest first. There may be none."""
        return self.ids[self.ids.isin(self._milestones)]

    @property
    def left_out(self) -> dict[str, int]:
        """How many rows of the input were not used, by reason."""
        return dict(+self.record.left_out)

    @property
    def lag(self) -> np.ndarray:
        """For each edge, the age of its target at the time of the edge."""
        return self.time - self.birth[self.target]

    @property
    def forward(self) -> np.ndarray:
        """For each edge, whether it is older than either of its ends."""
        return self.birth[np.maximum(self.source, self.target)] > self.time

    @property
    def end(self) -> np.ndarray | None:
        """When each edge ends, with NaN if it does not, or None if the edges have no `end`."""
        columns = self._edge_columns
        return columns["end"].to_numpy()[: self.n_edges] if "end" in columns else None

    @property
    def dated_by_source(self) -> bool:
        """Whether every edge was made when its source was born, as citations are."""
        return np.array_equal(self.time, self.birth[self.source])

    @property
    def sides(self) -> np.ndarray | None:
        """In a two-mode network, whether each node occurs in the first column. Otherwise None.

        Citations between dated nodes have one mode, even if no citing node happens to be cited.
        """
        if not self.directed:
            column = self._node_columns.get(cleaning.SIDE)
            return None if column is None else column.to_numpy()[: self.n_nodes] == "source"
        sends = np.bincount(self.source, minlength=self.n_nodes) > 0
        is_citations = not self.inferred and self.dated_by_source
        return None if is_citations or sends[self.target].any() else sends

    def positions(self, ids: Iterable[Any]) -> np.ndarray:
        """Return the places in `nodes` of some ids or of a mask. An unknown id is refused."""
        wanted = chosen(ids, self.ids.to_series())
        if ((found := locate(wanted, self.ids)) < 0).any():
            raise InputError(f"The network has no node {wanted.tolist()[found.argmin()]!r}.")
        return found

    def with_milestones(self, ids: Iterable[Any]) -> Self:
        """Return the same network with these nodes, as ids or a mask, as its milestones."""
        return replace(self, _milestones=self.ids[marked(ids, self.ids)])

    def simple(self) -> Self:
        """Return the network of first contacts, in which each pair keeps its earliest event.

        A network that is not one of events is returned as it is.
        """
        if not self.repeated:
            return self
        first = is_simple(self.source, self.target, self.n_nodes)
        return replace(self._keep_edges(first), repeated=False)

    def until(self, time: Any) -> Self:
        """Return the network as it stood at a `time`, which is in years or is a date."""
        years = float(time) if isinstance(time, Real) else to_years(pd.Series([time]))[0]
        if np.isnan(years):
            raise InputError(f"until needs a time in years, or a date, not {time!r}.")
        time = years + 1e-9  # a birth plus a whole number of years may round to just under a date
        n, m = self.birth.searchsorted(time, "right"), self.time.searchsorted(time, "right")
        source, target = self.source[:m], self.target[:m]
        past = replace(self, source=source, target=target, time=self.time[:m], birth=self.birth[:n])
        if m and max(source.max(), target.max()) >= n:
            return past._keep_edges((source < n) & (target < n))
        return past

    def subgraph(self, ids: Iterable[Any]) -> Self:
        """Return these nodes, given as ids or a mask, and all edges or events among them."""
        kept = marked(ids, self.ids)
        net = self._keep_edges(kept[self.source] & kept[self.target])
        return net._infer_births() if self.inferred else net._keep_nodes(np.flatnonzero(kept))

    def rewired(
        self, source: np.ndarray, target: np.ndarray, keep: np.ndarray | None = None
    ) -> Self:
        """Return the network with new ends, given as positions, for its edges.

        Each edge keeps its row and its time. `keep` marks the rows to keep, by default all.
        Nothing is cleaned, so only a network of events may be given the same pair twice.
        """
        net = self._with_ends(source, target)
        net = net if keep is None else net._keep_edges(keep)
        return net._infer_births(otherwise=self.birth) if self.inferred else net

    def arcs(self) -> tuple[np.ndarray, np.ndarray]:
        """Return `source` and `target`, with an undirected edge once in each direction."""
        if self.directed:
            return self.source, self.target
        return np.r_[self.source, self.target], np.r_[self.target, self.source]

    def adjacency(self) -> "csr_array":
        """Return the sparse matrix that counts the edges from node i (row) to node j (column).

        In a network of events it counts events, and `simple().adjacency()` marks the pairs.
        """
        from scipy.sparse import csr_array

        arcs, shape = self.arcs(), (self.n_nodes, self.n_nodes)
        return csr_array((np.ones_like(arcs[0]), arcs), shape=shape)

    def to_networkx(self) -> "nx.Graph":
        """Return a networkx graph, with the columns of `nodes` and `edges` as attributes.

        A network of events gives a multigraph, with one edge for each event.
        """
        import networkx as nx

        if self.repeated:
            graph = (nx.MultiDiGraph if self.directed else nx.MultiGraph)(repeats="keep")
        else:
            graph = (nx.DiGraph if self.directed else nx.Graph)()
        graph.graph["milestones"] = list(self.milestones)
        nodes = self.nodes.drop(columns="time") if self.inferred else self.nodes
        graph.add_nodes_from(self.ids)
        nx.set_node_attributes(graph, nodes.to_dict("index"))
        rows = self.edges.to_dict("records")
        graph.add_edges_from((row.pop("source"), row.pop("target"), row) for row in rows)
        return graph

    def _with_ends(self, source: np.ndarray, target: np.ndarray) -> Self:
        source, target = (source, target) if self.directed else newer_first(source, target)
        return replace(self, source=source, target=target)

    def _keep_edges(self, keep: np.ndarray) -> Self:
        columns = self._edge_columns
        if len(columns.columns):
            columns = columns.iloc[np.flatnonzero(keep)].reset_index(drop=True)
        source, target, time = self.source[keep], self.target[keep], self.time[keep]
        return replace(self, source=source, target=target, time=time, _edge_columns=columns)

    def _keep_nodes(self, order: np.ndarray) -> Self:
        """Keep the nodes at these positions, in this order. No edge may touch another."""
        position = np.empty(self.n_nodes, np.int64)
        position[order] = np.arange(len(order))
        net = self._with_ends(position[self.source], position[self.target])
        columns, hashes = self._node_columns.iloc[order], self._hashes[order]
        return replace(net, birth=self.birth[order], _node_columns=columns, _hashes=hashes)

    def _infer_births(self, otherwise: np.ndarray | float = np.inf) -> Self:
        """Date each node by its first edge. One with no edge goes, unless dated `otherwise`."""
        birth = np.full(self.n_nodes, np.inf)
        np.minimum.at(birth, self.source, self.time)
        np.minimum.at(birth, self.target, self.time)
        birth = np.where(np.isinf(birth), otherwise, birth)
        order = cleaning.order_by(birth, self._hashes[: self.n_nodes])
        return replace(self, birth=birth)._keep_nodes(order[: np.isfinite(birth).sum()])
