"""Synthetic citation networks, grown one node at a time."""

import numpy as np
import pandas as pd

from tnull_lite.engine.attachment import cite
from tnull_lite.errors import InputError, check_size
from tnull_lite.network.growing import GrowingNetwork

FOUNDER_PULL = 30  # a founder draws as many nodes to its field as 30 other nodes of its age


def grow(
    n_nodes: int = 6000,
    *,
    references: float = 10,
    copying: float = 0.0,
    fitness: float = 0.4,
    ageing: float = 5.0,
    founding: float = 0.0,
    loyalty: float = 0.8,
    like: GrowingNetwork | None = None,
    rng: int | np.random.Generator | None = 0,
) -> GrowingNetwork:
    """Grow a synthetic citation network. Its fittest 1% of nodes are its milestones.

    A new node cites one of an earlier date with a probability proportional to
    (citations + 5) × fitness × exp(-age / ageing). Births are monthly from 1980 to 2019, at a
    rate that doubles every ten years.

    Parameters
    ----------
    n_nodes : int
        The number of nodes.
    references : float
        The mean length of a reference list. Lengths are Poisson distributed.
    copying : float
        The chance that a reference is instead copied from the list of a node already cited.
    fitness : float
        The standard deviation of log fitness. With 0, all nodes are equally fit.
    ageing : float
        The years in which attention falls by a factor e. With `np.inf` it never falls.
    founding : float
        The chance that a node founds a field. Any other joins the field of an earlier node, picked
        by exp(-age / ageing), with founders counted 30 times. The node column `field` holds the
        founder's id, and the milestones are instead the founders of the largest fields.
    loyalty : float
        If there are fields, the chance that a reference is drawn from the node's own field, and
        not from all nodes. If nobody is left to cite there, it is not made. So a field's first
        members have short lists, and cite little else than their founder.
    like : GrowingNetwork, optional
        Take the births and the lengths of the reference lists from this network instead. Among
        events, each linked pair is one reference.
    rng : int or Generator, optional
        The seed.

    Examples
    --------
    >>> tn.grow(500, copying=0.5).n_nodes
    500
    """
    if not (n_nodes >= 2 and references > 0 and fitness >= 0 and ageing > 0):
        raise InputError(
            "grow needs n_nodes of 2 or more, a fitness of 0 or more, "
            "and positive references and ageing."
        )
    for name, chance in {"copying": copying, "founding": founding, "loyalty": loyalty}.items():
        if not 0 <= chance <= 1:
            raise InputError(f"{name} must be a chance from 0 to 1, not {chance!r}.")
    check_size(int(n_nodes * max(references, 1)))
    random = np.random.default_rng(rng)
    if like is None:
        years = 10 * np.log2(1 + 15 * np.arange(n_nodes) / n_nodes)
        birth, wanted = 1980 + np.floor(12 * years) / 12, random.poisson(references, n_nodes)
    else:
        birth, wanted = like.birth.copy(), np.bincount(like.simple().source, minlength=like.n_nodes)
    fit = random.lognormal(0, fitness, len(birth))
    nodes = pd.DataFrame({"id": np.arange(len(birth)), "time": birth, "fitness": fit})
    # Dividing all weights by the same exp(-now / ageing) leaves each node a constant factor.
    youth = np.exp(np.maximum((birth - birth[-1]) / ageing, -600))
    if founding:
        nodes["field"] = field = _join_fields(youth, founding, random)
        founders, size = np.unique(field, return_counts=True)
        best = founders[np.argsort(-size, kind="stable")]
    else:
        field, loyalty = np.zeros(len(birth), np.int64), 0
        best = np.argsort(-fit)[: len(fit) if fitness else 0]
    n_older = np.searchsorted(birth, birth)
    wanted = np.minimum(wanted, n_older)
    start, target = cite(
        n_older, wanted, fit * youth, field, float(copying), float(loyalty), random
    )
    edges = pd.DataFrame({"source": nodes.index.repeat(np.diff(start)), "target": target})
    return GrowingNetwork.from_pandas(edges, nodes, milestones=best[: max(1, len(birth) // 100)])


def _join_fields(youth: np.ndarray, founding: float, random: np.random.Generator) -> np.ndarray:
    """Return the founder of each node's field."""
    founds = random.random(len(youth)) < founding
    founds[0] = True
    pull = np.cumsum(youth * np.where(founds, FOUNDER_PULL, 1))
    field = np.arange(len(youth))
    joiners = field[~founds]
    models = np.searchsorted(pull, random.random(len(joiners)) * pull[joiners - 1])
    for node, model in zip(joiners, models, strict=True):
        field[node] = field[model]
    return field
